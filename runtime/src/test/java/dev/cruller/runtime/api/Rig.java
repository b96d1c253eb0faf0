package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_MEM_COPY_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARIES;
import static dev.cruller.runtime.Cl.CL_RGBA;
import static dev.cruller.runtime.Cl.CL_UNORM_INT8;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Fault;
import dev.cruller.findings.Finding;
import dev.cruller.findings.report.Sink;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.ErrorNames;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.objects.ContextListener;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import dev.cruller.runtime.settings.SettingValues;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A platform of its own with four compute units, a context and an in-order queue, and short ways to make things. */
final class Rig implements ContextListener {
    static final long[] NO_PROPERTIES = {};
    static final List<ClEvent> NOW = List.of();
    static final MemorySegment NULL = MemorySegment.NULL;
    static final ClImageFormat RGBA8 = new ClImageFormat(CL_RGBA, CL_UNORM_INT8);

    final List<Fault> faults = new CopyOnWriteArrayList<>();
    final List<String> errors = new CopyOnWriteArrayList<>();
    final StringBuilder printed = new StringBuilder();
    final ClPlatform platform;
    final ClDevice device;
    final ClContext context;
    final ClQueue queue;

    /** Takes pairs of a setting's name and value. */
    Rig(String... settings) {
        SettingValues chosen = SettingValues.defaults().with("threads", "4");
        for (int i = 0; i < settings.length; i += 2) {
            chosen = chosen.with(settings[i], settings[i + 1]);
        }
        platform = new ClPlatform(chosen);
        device = platform.device();
        context = context(List.of(device));
        queue = Queues.create(context, device, 0);
    }

    @Override
    public void printed(byte[] text) {
        printed.append(new String(text, StandardCharsets.UTF_8));
    }

    @Override
    public void fault(Fault fault, boolean tolerated) {
        faults.add(fault);
    }

    @Override
    public Sink.Audience found(Finding finding, boolean isNew) {
        return Sink.Audience.PROGRAM;
    }

    @Override
    public void error(String message) {
        errors.add(message);
    }

    ClContext context(List<ClDevice> devices) {
        return Contexts.create(NO_PROPERTIES, devices, platform.settings(), this);
    }

    ClQueue queue(long flags) {
        return Queues.create(context, device, flags);
    }

    ClBuffer buffer(long flags, long size) {
        return Buffers.create(context, NO_PROPERTIES, flags, size, NULL);
    }

    ClBuffer ints(int... values) {
        MemorySegment host = MemorySegment.ofArray(values);
        return Buffers.create(context, NO_PROPERTIES, CL_MEM_COPY_HOST_PTR, host.byteSize(), host);
    }

    int[] read(ClMemory buffer) {
        int[] values = new int[(int) buffer.size() / Integer.BYTES];
        Queues.enqueue(
                        queue,
                        BufferCommands.read(queue, buffer, 0, buffer.size(), MemorySegment.ofArray(values)),
                        true,
                        NOW)
                .release();
        return values;
    }

    ClImage image(long flags, ClImageFormat format, ImageDescription description) {
        return Images.create(context, NO_PROPERTIES, flags, format, description, NULL);
    }

    ClProgram source(String source) {
        return Programs.createWithSource(context, source);
    }

    ClProgram built(String source, String options) {
        ClProgram program = source(source);
        Programs.build(program, List.of(), options);
        return program;
    }

    ClProgram compiled(String source) {
        ClProgram program = source(source);
        Programs.compile(program, List.of(), "", List.of(), List.of());
        return program;
    }

    /** The kernel {@code k} of a source, with objects for its first arguments. */
    ClKernel kernel(String source, ClObject... arguments) {
        ClProgram program = built(source, "-cl-std=CL3.0 -cl-kernel-arg-info");
        ClKernel kernel = kernel(program, "k", arguments);
        program.release();
        return kernel;
    }

    static ClKernel kernel(ClProgram program, String name, ClObject... arguments) {
        ClKernel kernel = Kernels.create(program, name);
        for (int i = 0; i < arguments.length; i++) {
            setObject(kernel, i, arguments[i]);
        }
        return kernel;
    }

    ClEvent launch(ClKernel kernel, long... global) {
        return Queues.enqueue(queue, Launches.ndRange(queue, kernel, global.length, null, global, null), false, NOW);
    }

    static ClEvent run(ClQueue queue, Runnable action, ClEvent... waits) {
        return Queues.enqueue(queue, Launches.nativeKernel(queue, action, List.of()), false, List.of(waits));
    }

    static ImageDescription plane(long width, long height) {
        return description(CL_MEM_OBJECT_IMAGE2D, width, height, 0, null);
    }

    /** The third extent is the depth or the array size, as the type needs. */
    static ImageDescription description(int type, long width, long height, long third, ClMemory parent) {
        return new ImageDescription(type, width, height, third, third, 0, 0, 0, 0, parent);
    }

    static Extent at(long x, long y, long z) {
        return new Extent(x, y, z);
    }

    static long[] list(long... values) {
        return values;
    }

    static long number(Info info) {
        return info instanceof Info.Int32 word ? word.value() : ((Info.Int64) info).value();
    }

    static String text(Info info) {
        return ((Info.Text) info).value();
    }

    static byte[] binary(ClProgram program) {
        return ((Info.Binaries) Programs.info(program, CL_PROGRAM_BINARIES))
                .values()
                .getFirst()
                .toArray(JAVA_BYTE);
    }

    static <T extends ClObject> T released(T object) {
        object.release();
        return object;
    }

    static ClException refused(int code, Runnable call) {
        ClException refusal = assertThrows(ClException.class, call::run);
        assertEquals(ErrorNames.of(code), ErrorNames.of(refusal.code()), refusal.getMessage());
        return refusal;
    }

    static void setValue(ClKernel kernel, int index, MemorySegment value) {
        kernel.bind(index, KernelArguments.value(kernel, index, value));
    }

    static void setObject(ClKernel kernel, int index, ClObject object) {
        kernel.bind(index, KernelArguments.object(kernel, index, object));
    }

    static void setLocal(ClKernel kernel, int index, long size) {
        kernel.bind(index, KernelArguments.local(kernel, index, size));
    }

    /** Enqueues a map and waits for it. */
    Command.Map mapped(Command.Map map) {
        Queues.enqueue(queue, map, true, NOW).release();
        return map;
    }
}
