package dev.cruller;

import dev.cruller.runtime.Cl;
import dev.cruller.runtime.api.Devices;
import dev.cruller.runtime.checking.ProcessEnd;
import dev.cruller.runtime.checking.Scope;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.objects.Info;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** The processor as an OpenCL device, or a share of its threads. Only a share, a sub-device, needs closing. */
public final class Device implements AutoCloseable {
    /** What a device says that it is. Kernels run on the processor whatever it says. */
    public enum Type {
        /** The default. */
        CPU,
        /** A graphics processor. */
        GPU,
        /** A dedicated accelerator. */
        ACCELERATOR
    }

    private final ClDevice device;
    private final boolean isShare;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Device(ClDevice device, boolean isShare) {
        this.device = device;
        this.isShare = isShare;
    }

    /** The device of this process, with the {@linkplain Settings#fromEnvironment settings of the environment} or of an open {@link Inspection}. */
    public static Device cpu() {
        ProcessEnd.arrange();
        return new Device(
                Calls.get(() -> Scope.current() instanceof Scope scope ? scope.platform() : ClPlatform.shared())
                        .device(),
                false);
    }

    /** A device with settings of its own. An open {@link Inspection} supplies those that they leave out. */
    public static Device cpu(Settings settings) {
        ProcessEnd.arrange();
        return new Device(
                Calls.get(() -> new ClPlatform(Scope.completed(settings.values())))
                        .device(),
                false);
    }

    /** Every whole device of this one's platform, which one context may share. Only a profile gives more than one. */
    public List<Device> platformDevices() {
        return unwrap().platform().devices().stream()
                .map(root -> new Device(root, false))
                .toList();
    }

    /** What the device says that it is. */
    public Type type() {
        return Type.valueOf(unwrap().platform().profile().type().name());
    }

    /** The device's name. */
    public String name() {
        return text(Cl.CL_DEVICE_NAME);
    }

    /** The OpenCL version, followed by Cruller's. */
    public String version() {
        return text(Cl.CL_DEVICE_VERSION);
    }

    /** The most threads that run one kernel. */
    public int computeUnits() {
        return (int) number(Cl.CL_DEVICE_MAX_COMPUTE_UNITS);
    }

    /** The most work-items in a work-group. */
    public int maxWorkGroupSize() {
        return (int) number(Cl.CL_DEVICE_MAX_WORK_GROUP_SIZE);
    }

    /** The bytes of local memory that a work-group may use. */
    public long localMemoryBytes() {
        return number(Cl.CL_DEVICE_LOCAL_MEM_SIZE);
    }

    /** The bytes that all buffers and images may take together. */
    public long globalMemoryBytes() {
        return number(Cl.CL_DEVICE_GLOBAL_MEM_SIZE);
    }

    /** The bytes that one buffer or image may take. */
    public long maxAllocationBytes() {
        return number(Cl.CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    }

    /** Names such as {@code cl_khr_fp64}. */
    public List<String> extensions() {
        return names(Cl.CL_DEVICE_EXTENSIONS_WITH_VERSION);
    }

    /** The optional features of OpenCL C, such as {@code __opencl_c_pipes}. */
    public List<String> features() {
        return names(Cl.CL_DEVICE_OPENCL_C_FEATURES);
    }

    /** The names that {@link Context#builtIn} takes. */
    public List<String> builtInKernels() {
        return names(Cl.CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION);
    }

    /**
     * The answer to every platform and device query, by its OpenCL name, such as {@code CL_DEVICE_IMAGE2D_MAX_WIDTH}.
     * A value is a {@code Long}, a {@code String}, or a list of either.
     */
    public Map<String, Object> properties() {
        return DeviceProperties.of(unwrap());
    }

    /** The time in nanoseconds on the clock that {@link Event#profile} uses. */
    public long nanoTime() {
        return Calls.get(() -> Devices.timer(unwrap()));
    }

    /** Splits the device into sub-devices with these numbers of compute units. */
    public List<Device> partition(int... computeUnits) {
        long[] properties = new long[computeUnits.length + 3];
        properties[0] = Cl.CL_DEVICE_PARTITION_BY_COUNTS;
        for (int i = 0; i < computeUnits.length; i++) {
            if (computeUnits[i] < 1) {
                throw new OpenClException(
                        Cl.CL_INVALID_DEVICE_PARTITION_COUNT, "a sub-device needs at least one compute unit");
            }
            properties[i + 1] = computeUnits[i];
        }
        return split(properties);
    }

    /** Splits the device into as many sub-devices of this many compute units as it holds. */
    public List<Device> partitionEqually(int computeUnits) {
        return split(new long[] {Cl.CL_DEVICE_PARTITION_EQUALLY, computeUnits, 0});
    }

    /** Frees a sub-device once no context uses it. On a whole device it does nothing. */
    @Override
    public void close() {
        if (isShare && closed.compareAndSet(false, true)) {
            device.release();
        }
    }

    @Override
    public String toString() {
        return closed.get() ? "closed sub-device" : name();
    }

    ClDevice unwrap() {
        if (closed.get()) {
            throw new IllegalStateException("the sub-device is closed");
        }
        return device;
    }

    private List<Device> split(long[] properties) {
        return Calls.get(() -> Devices.partition(unwrap(), properties)).stream()
                .map(share -> new Device(share, true))
                .toList();
    }

    private long number(int query) {
        return Calls.number(() -> Devices.info(unwrap(), query));
    }

    private String text(int query) {
        return Calls.text(() -> Devices.info(unwrap(), query));
    }

    private List<String> names(int query) {
        Info.Versions answer = (Info.Versions) Calls.get(() -> Devices.info(unwrap(), query));
        return answer.values().stream().map(Info.NameVersion::name).toList();
    }
}
