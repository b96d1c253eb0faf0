package dev.cruller;

import dev.cruller.backend.launch.AddressMap;
import dev.cruller.runtime.api.Contexts;
import dev.cruller.runtime.api.DeviceQueues;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.profile.Limit;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.function.Consumer;

/** Where programs are built and memory is made. Closing it waits for its commands and frees all that it made. */
public final class Context implements AutoCloseable {
    private final List<Device> devices;
    private final Listeners listeners = new Listeners();
    private final ClContext context;
    private final SequencedSet<Owned<?>> owned = new LinkedHashSet<>();
    private final AddressMap sharedMemory = new AddressMap();
    private final Queue queue;
    private volatile boolean closed;

    private Context(List<Device> devices) {
        this.devices = devices;
        List<ClDevice> unwrapped = new ArrayList<>();
        for (Device device : devices) {
            unwrapped.add(device.unwrap());
        }
        context = Calls.get(() -> Contexts.create(
                Calls.NO_PROPERTIES, unwrapped, unwrapped.getFirst().platform().settings(), listeners));
        queue = Queue.create(this, devices.getFirst(), Queue.Option.PROFILING);
    }

    /** A context on {@link Device#cpu()}. */
    public static Context create() {
        return create(Device.cpu());
    }

    /** A context on a device with these settings. */
    public static Context create(Settings settings) {
        return create(Device.cpu(settings));
    }

    /** A context on one or more devices, such as the parts of a {@linkplain Device#partition partition}. */
    public static Context create(Device device, Device... others) {
        List<Device> all = new ArrayList<>(List.of(others));
        all.addFirst(device);
        return new Context(List.copyOf(all));
    }

    /** The devices. The first runs the commands of {@link #queue()}. */
    public List<Device> devices() {
        return devices;
    }

    /** Sends the output of {@code printf} to a handler and not to {@code System.out}. Any thread may call it. */
    public void onPrintf(Consumer<String> handler) {
        listeners.printf = handler;
    }

    /** Sends every kernel fault to a handler. Without one, those that {@link Bounds#REPORT} allows go to stderr. */
    public void onFault(Consumer<KernelFault> handler) {
        listeners.faults = handler;
    }

    /** Sends each new finding of the {@linkplain Settings#check checks} to a handler and not to stderr. Any thread may call it. */
    public void onFinding(Consumer<Finding> handler) {
        listeners.findings = handler;
    }

    /** What the checks have found in the commands that have ended: errors, and then warnings. It may be called after closing. */
    public List<Finding> findings() {
        return Finding.listOf(context.observer().findings());
    }

    /**
     * Sends other errors that happen in the background to a handler: a command that fails, or a callback that throws.
     * Without one, those that no event throws go to stderr.
     */
    public void onError(Consumer<String> handler) {
        listeners.errors = handler;
    }

    /** Builds OpenCL C text. See {@link #build(Source, String...)}. */
    public Program build(String source, String... options) {
        return build(Source.of(source), options);
    }

    /**
     * Compiles and links a source.
     *
     * @param options as for {@code clBuildProgram}, such as {@code -cl-std=CL3.0}; they are joined by spaces
     * @throws BuildException if the source has errors
     */
    public Program build(Source source, String... options) {
        return Program.build(this, source, options);
    }

    /**
     * Compiles a source for {@link #link}.
     *
     * @throws BuildException if the source has errors
     */
    public Program compile(Source source, String... options) {
        return Program.compile(this, source, options);
    }

    /**
     * Links compiled programs and libraries into one that runs or, with {@code -create-library}, into a library.
     *
     * @throws BuildException if something is defined twice or not at all
     */
    public Program link(List<Program> programs, String... options) {
        return Program.link(this, programs, options);
    }

    /** The program that {@link Program#binary} saved, as ready for use as it was then. */
    public Program load(byte[] binary) {
        return Program.load(this, binary);
    }

    /** One of the device's {@linkplain Device#builtInKernels own kernels}. */
    public Kernel builtIn(String name) {
        return Program.builtIn(this, name).kernel(name);
    }

    /** A buffer of this many elements, not yet written. */
    public <A> Buffer<A> allocate(ElementType<A> type, long length, Access... access) {
        return Buffer.allocate(this, type, length, access);
    }

    /** A buffer of {@code char} or {@code uchar} that holds a copy of an array. */
    public Buffer<byte[]> buffer(byte[] content, Access... access) {
        return buffer(ElementType.BYTE, content, access);
    }

    /** A buffer of {@code short}, {@code ushort} or {@code half} that holds a copy of an array. */
    public Buffer<short[]> buffer(short[] content, Access... access) {
        return buffer(ElementType.SHORT, content, access);
    }

    /** A buffer of {@code int} or {@code uint} that holds a copy of an array. */
    public Buffer<int[]> buffer(int[] content, Access... access) {
        return buffer(ElementType.INT, content, access);
    }

    /** A buffer of {@code long} or {@code ulong} that holds a copy of an array. */
    public Buffer<long[]> buffer(long[] content, Access... access) {
        return buffer(ElementType.LONG, content, access);
    }

    /** A buffer of {@code float} that holds a copy of an array. */
    public Buffer<float[]> buffer(float[] content, Access... access) {
        return buffer(ElementType.FLOAT, content, access);
    }

    /** A buffer of {@code double} that holds a copy of an array. */
    public Buffer<double[]> buffer(double[] content, Access... access) {
        return buffer(ElementType.DOUBLE, content, access);
    }

    /** A buffer that holds a copy of an array of any element type, such as a {@linkplain Parameter#elementType struct}. */
    public <A> Buffer<A> buffer(ElementType<A> type, A content, Access... access) {
        return buffer(type, type.encode(content), access);
    }

    /** A buffer that holds a copy of a segment. */
    public <A> Buffer<A> buffer(ElementType<A> type, MemorySegment content, Access... access) {
        return Buffer.copyOf(this, type, content, access);
    }

    /** A buffer that holds a copy of what remains in an NIO buffer, which must be in the native byte order. */
    public <A> Buffer<A> buffer(ElementType<A> type, java.nio.Buffer content, Access... access) {
        return buffer(type, HostData.bytes(content, type), access);
    }

    /**
     * A buffer that is the given memory, such as a mapped file, with no copy.
     *
     * @param memory a native segment that any thread may use, and that stays alive until the buffer {@linkplain
     *     Buffer#whenFreed is freed}
     */
    public <A> Buffer<A> wrap(ElementType<A> type, MemorySegment memory, Access... access) {
        return Buffer.wrap(this, type, memory, access);
    }

    /** An image, not yet written. */
    public Image image(ImageFormat format, ImageShape shape, Access... access) {
        return Image.allocate(this, format, shape, access);
    }

    /** The formats that an image of this shape's kind may have. */
    public List<ImageFormat> imageFormats(ImageShape shape, Access... access) {
        return ImageFormat.supported(this, shape, access);
    }

    /** A sampler, for kernels that take one as an argument. */
    public Sampler sampler(Sampler.Coordinates coordinates, Sampler.Addressing addressing, Sampler.Filter filter) {
        return new Sampler(this, coordinates, addressing, filter);
    }

    /** A pipe that holds up to {@code capacity} packets, each of {@code width} elements: 4 for a {@code float4}. */
    public Pipe pipe(ElementType<?> type, int width, int capacity) {
        return new Pipe(this, type, width, capacity);
    }

    /** Shared virtual memory: Java and kernels use it at the same addresses, and may do so at the same time. */
    public SharedMemory allocateShared(long byteSize) {
        return new SharedMemory(this, byteSize);
    }

    /** The settings for the built-in kernel {@code block_motion_estimate_intel}, which takes them as an argument. */
    public MotionEstimator motionEstimator(
            MotionEstimator.Block block,
            MotionEstimator.Radius radius,
            MotionEstimator.Precision precision,
            MotionEstimator.Cost cost) {
        return new MotionEstimator(this, block, radius, precision, cost);
    }

    /** The in-order queue that the blocking methods of kernels, buffers and images use. It records profiles. */
    public Queue queue() {
        return queue;
    }

    /** A further queue on the first device. */
    public Queue newQueue(Queue.Option... options) {
        return newQueue(devices.getFirst(), options);
    }

    /** A further queue on one of this context's devices. */
    public Queue newQueue(Device device, Queue.Option... options) {
        return Queue.create(this, device, options);
    }

    /** A queue on the first device for kernels to enqueue blocks to, with room for so many bytes of commands. Zero gives the size that the device prefers. */
    public DeviceQueue newDeviceQueue(long byteSize) {
        return new DeviceQueue(this, devices.getFirst(), byteSize);
    }

    /** An event that Java code ends, for commands to wait for. */
    public UserEvent userEvent() {
        return UserEvent.create(this);
    }

    /**
     * Fails the user events that are still open, waits for all commands, and frees everything.
     *
     * @throws KernelFaultException after freeing everything, if a kernel failed and nobody had waited for it
     */
    @Override
    public void close() {
        List<Owned<?>> objects;
        synchronized (owned) {
            if (closed) {
                return;
            }
            closed = true;
            objects = new ArrayList<>(owned.reversed());
        }
        objects.sort(Comparator.comparing(Owned::stage));
        OpenClException failure = null;
        for (Owned<?> object : objects) {
            try {
                object.close();
            } catch (OpenClException e) {
                failure = failure == null ? e : failure;
            }
        }
        context.release();
        if (failure != null) {
            throw failure;
        }
    }

    ClContext unwrap() {
        if (closed) {
            throw new IllegalStateException("the context is closed");
        }
        return context;
    }

    /** Gives a device that has no default device queue one of the largest size, if a kernel that is to run there may enqueue. */
    void provideDefaultQueue(ClKernel kernel, ClQueue host) {
        ClDevice device = host.device();
        if (kernel.code().mayEnqueue() && context.deviceQueues().defaultOf(device) == null) {
            long size = context.platform().profile().get(Limit.QUEUE_ON_DEVICE_MAX_SIZE);
            Owned<?> _ = own("device queue", Calls.get(() -> DeviceQueues.create(context, device, size, true)));
        }
    }

    AddressMap sharedMemory() {
        return sharedMemory;
    }

    <T extends ClObject> Owned<T> own(String noun, T object) {
        return own(new Owned<>(this, noun, Owned.Stage.OBJECTS, object, object::release));
    }

    <T> Owned<T> own(Owned<T> object) {
        synchronized (owned) {
            if (!closed) {
                owned.add(object);
                return object;
            }
        }
        object.close();
        throw new IllegalStateException("the context is closed");
    }

    void forget(Owned<?> object) {
        synchronized (owned) {
            owned.remove(object);
        }
    }
}
