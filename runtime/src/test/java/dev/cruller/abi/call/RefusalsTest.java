package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_DEVICE_PRINTF_BUFFER_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_SVM_CAPABILITIES;
import static dev.cruller.runtime.Cl.CL_FLOAT;
import static dev.cruller.runtime.Cl.CL_INVALID_ACCELERATOR_INTEL;
import static dev.cruller.runtime.Cl.CL_INVALID_COMMAND_QUEUE;
import static dev.cruller.runtime.Cl.CL_INVALID_CONTEXT;
import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE;
import static dev.cruller.runtime.Cl.CL_INVALID_EVENT;
import static dev.cruller.runtime.Cl.CL_INVALID_KERNEL;
import static dev.cruller.runtime.Cl.CL_INVALID_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_PLATFORM;
import static dev.cruller.runtime.Cl.CL_INVALID_PROGRAM;
import static dev.cruller.runtime.Cl.CL_INVALID_SAMPLER;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_RGBA;
import static dev.cruller.runtime.Cl.CL_SUCCESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cruller.abi.Hosts;
import dev.cruller.abi.table.EntryPoint;
import dev.cruller.runtime.Cl;
import dev.cruller.runtime.ErrorNames;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.settings.SettingValues;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each call refuses bad pointers, counts and handles with the specification's code, and then has changed nothing. */
final class RefusalsTest {
    private static final Map<String, Integer> INVALID_HANDLE = Map.of(
            "cl_platform_id", CL_INVALID_PLATFORM,
            "cl_device_id", CL_INVALID_DEVICE,
            "cl_context", CL_INVALID_CONTEXT,
            "cl_command_queue", CL_INVALID_COMMAND_QUEUE,
            "cl_mem", CL_INVALID_MEM_OBJECT,
            "cl_sampler", CL_INVALID_SAMPLER,
            "cl_program", CL_INVALID_PROGRAM,
            "cl_kernel", CL_INVALID_KERNEL,
            "cl_event", CL_INVALID_EVENT,
            "cl_accelerator_intel", CL_INVALID_ACCELERATOR_INTEL);

    private final Arena arena = Arena.ofAuto();
    private final ClPlatform platform = new ClPlatform(SettingValues.defaults().with("threads", "2"));
    private final Dispatcher dispatcher = new Dispatcher(platform, 0, entry -> 0);
    private final MemorySegment out = arena.allocate(256, Long.BYTES);
    private final MemorySegment status = arena.allocate(JAVA_INT);
    private final Map<String, Long> names = new HashMap<>();

    @BeforeEach
    void makeObjects() {
        names.put("out", out.address());
        names.put("fn", 1L);
        names.put("format", arena.allocateFrom(JAVA_INT, CL_RGBA, CL_FLOAT).address());
        names.put("platform", dispatcher.handles().of(platform));
        names.put("device", dispatcher.handles().of(platform.device()));
        make("context", "clCreateContext 0 1 {device} 0 0");
        make("queue", "clCreateCommandQueue context device 0");
        make("buffer", "clCreateBuffer context 0 64 0");
        make("image", "clCreateImage3D context 0 format 2 2 2 0 0 0");
        make("event", "clCreateUserEvent context");
        names.put("text", arena.allocateFrom("kernel void k(global int *v) {}").address());
        make("source", "clCreateProgramWithSource context 1 {text} 0");
        make("program", "clCreateProgramWithSource context 1 {text} 0");
        make("built", "clBuildProgram program 0 0 0 0 0");
        make("kernel", "clCreateKernel program \"k\"");
        make("set", "clSetKernelArg kernel 0 8 {buffer}");
        make("stale", "clCreateBuffer context 0 64 0");
        make("released", "clReleaseMemObject stale");
    }

    @TestFactory
    Stream<DynamicTest> listedCallsAreRefused() throws IOException {
        return Files.readAllLines(Hosts.resource("refusals.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> dynamicTest(line, () -> {
                    List<String> parts = List.of(line.split(" ", 2));
                    assertRefused((int) value(parts.get(0)), parts.get(1));
                }));
    }

    /** This also shows that every entry point reaches a class that serves it. */
    @TestFactory
    Stream<DynamicTest> everyCallRefusesABadFirstHandle() {
        return Stream.of(EntryPoint.values())
                .filter(entry -> entry.returnsStatus() || entry.storesStatus())
                .filter(entry -> !entry.parameters().isEmpty())
                .filter(entry ->
                        INVALID_HANDLE.containsKey(entry.parameters().getFirst().type()))
                .map(entry -> dynamicTest(entry.name(), () -> {
                    String type = entry.parameters().getFirst().type();
                    String rest = " 0".repeat(entry.parameters().size() - (entry.storesStatus() ? 2 : 1));
                    for (String handle : List.of("stale", "out", "-1", type.equals("cl_event") ? "queue" : "event")) {
                        assertRefused(INVALID_HANDLE.getOrDefault(type, 0), entry + " " + handle + rest);
                    }
                }));
    }

    @Test
    void aDeviceThatPosesAsOpenCl12HasNoLaterCallOrQuery() {
        ClPlatform old = new ClPlatform(SettingValues.defaults().with("device-profile", "minimum-1.2"));
        Dispatcher calls = new Dispatcher(old, 0, entry -> 0);
        long device = calls.handles().of(old.device());
        assertEquals(CL_INVALID_OPERATION, calls.call(EntryPoint.clGetHostTimer, device, out.address()));
        assertEquals(
                CL_INVALID_VALUE,
                calls.call(EntryPoint.clGetDeviceInfo, device, CL_DEVICE_SVM_CAPABILITIES, 8, out.address(), 0));
        assertEquals(
                CL_SUCCESS,
                calls.call(EntryPoint.clGetDeviceInfo, device, CL_DEVICE_PRINTF_BUFFER_SIZE, 8, out.address(), 0));
        assertEquals(CL_SUCCESS, calls.call(EntryPoint.clRetainDevice, device));
    }

    private void assertRefused(int code, String call) {
        int objects = platform.liveObjects();
        long result = run(call);
        assertEquals(ErrorNames.of(code), ErrorNames.of(status.get(JAVA_INT, 0)), call);
        assertTrue(result == code || result == 0, call);
        assertEquals(objects, platform.liveObjects(), call);
        assertArrayEquals(new byte[(int) out.byteSize()], out.toArray(JAVA_BYTE), call);
    }

    private void make(String name, String call) {
        names.put(name, run(call));
        assertEquals(CL_SUCCESS, status.get(JAVA_INT, 0), call);
    }

    private long run(String call) {
        List<String> parts = List.of(call.split(" ", -1));
        EntryPoint entry = EntryPoint.valueOf(parts.getFirst());
        long[] words = Stream.concat(
                        parts.stream().skip(1).map(this::value),
                        Stream.of(status.address()).limit(entry.storesStatus() ? 1 : 0))
                .mapToLong(Long::longValue)
                .toArray();
        assertEquals(entry.parameters().size(), words.length, call);
        long result = dispatcher.call(entry, words);
        if (entry.returnsStatus()) {
            status.set(JAVA_INT, 0, (int) result);
        }
        return result;
    }

    private long value(String text) {
        String inner = text.length() < 2 ? "" : text.substring(1, text.length() - 1);
        if (text.startsWith("{")) {
            return arena.allocateFrom(
                            JAVA_LONG,
                            Stream.of(inner.split(",", -1))
                                    .mapToLong(this::value)
                                    .toArray())
                    .address();
        } else if (text.startsWith("\"")) {
            return arena.allocateFrom(inner).address();
        } else if (text.startsWith("CL_")) {
            try {
                return Cl.class.getField(text).getLong(null);
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(text, e);
            }
        }
        Long named = names.get(text);
        return named == null ? Long.parseLong(text) : named;
    }
}
