package dev.cruller.runtime.objects;

import static dev.cruller.runtime.Cl.CL_INVALID_CONTEXT;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;

import dev.cruller.frontend.options.Target;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.Extensions;
import dev.cruller.runtime.memory.AddressSpace;
import dev.cruller.runtime.program.BuildRunner;
import dev.cruller.runtime.program.UserCache;
import dev.cruller.runtime.settings.Setting;
import dev.cruller.runtime.settings.SettingValues;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A context: devices, settings, and the memory that its kernels can reach. */
public final class ClContext extends ClObject {
    private final ClPlatform platform;
    private final List<ClDevice> devices;
    private final Info properties;
    private final SettingValues settings;
    private final Target target;
    private final ContextListener listener;
    private final ContextListener reporter;
    private final AddressSpace addresses = new AddressSpace();
    private final AddressedBuffers addressed = new AddressedBuffers(addresses);
    private final DeviceQueueTable deviceQueues = new DeviceQueueTable();
    private final SvmHeap svm;
    private final Set<ContextObject> queues = ConcurrentHashMap.newKeySet();
    private final ContextObserver observer;

    public ClContext(
            List<ClDevice> devices,
            long[] properties,
            SettingValues settings,
            ContextListener listener,
            ContextObserver observer) {
        this.platform = devices.getFirst().platform();
        this.devices = List.copyOf(devices);
        this.properties = Info.sizes(properties);
        this.settings = settings;
        this.target = Extensions.hide(platform.target(), settings.hidden());
        this.listener = listener;
        this.reporter = new GuardedListener(listener);
        this.observer = observer;

        this.svm = new SvmHeap(platform, addresses);
        for (ClDevice device : devices) {
            device.hold();
        }
        platform.countObjects(1);
        observer.made(this);
    }

    @Override
    public int invalidCode() {
        return CL_INVALID_CONTEXT;
    }

    @Override
    public String noun() {
        return "context";
    }

    @Override
    public ClContext context() {
        return this;
    }

    @Override
    void dispose() {
        svm.freeAll();
        platform.countObjects(-1);
        for (ClDevice device : devices) {
            device.drop();
        }
    }

    public ClPlatform platform() {
        return platform;
    }

    public List<ClDevice> devices() {
        return devices;
    }

    public Info properties() {
        return properties;
    }

    public SettingValues settings() {
        return settings;
    }

    /** The platform's extensions and features, less what this context's own settings hide. */
    public BuildRunner builds() {
        return new BuildRunner(target(), UserCache.open(settings().get(Setting.CACHE)));
    }

    public Target target() {
        return target;
    }

    /** Refuses the current call if the context lacks an extension or a feature. */
    public void require(String name) {
        if (!target.has(name)) {
            throw new ClException(
                    CL_INVALID_OPERATION, "this needs " + name + ", which the profile or the setting 'hide' removes");
        }
    }

    /** The listener that the context was made with. */
    public ContextListener listener() {
        return listener;
    }

    /** The listener, for threads that must survive whatever it throws. */
    public ContextListener reporter() {
        return reporter;
    }

    public ContextObserver observer() {
        return observer;
    }

    /** The queues that have not been destroyed. Each adds and removes itself. */
    public Set<ContextObject> queues() {
        return queues;
    }

    public DeviceQueueTable deviceQueues() {
        return deviceQueues;
    }

    public SvmHeap svm() {
        return svm;
    }

    public AddressedBuffers addressed() {
        return addressed;
    }

    /** Whether an allocation that a kernel has found by its address is the host's to give, and no program's variable. */
    public boolean isHostMade(MemorySegment allocation) {
        return addresses.has(allocation);
    }

    /** Whether kernels can reach the memory at the start of a segment. */
    public boolean reaches(MemorySegment bytes) {
        return bytes.isNative()
                && addresses.map().find(bytes.address()) instanceof MemorySegment whole
                && bytes.address() < whole.address() + whole.byteSize();
    }

    AddressSpace addresses() {
        return addresses;
    }
}
