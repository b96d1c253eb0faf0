package dev.cruller.runtime;

import static dev.cruller.runtime.Cl.CL_INVALID_CONTEXT;

import dev.cruller.frontend.options.Target;
import dev.cruller.runtime.memory.AddressSpace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A context: devices, settings, and the memory that its kernels can reach. */
public final class ClContext extends ClObject {
    private final ClPlatform platform;
    private final List<ClDevice> devices;
    private final Info properties;
    private final Settings settings;
    private final Target target;
    private final ContextListener listener;
    private final ContextListener reporter;
    private final AddressSpace addresses = new AddressSpace();
    private final SvmHeap svm;
    private final Watcher watcher;

    /** Null unless the setting {@code schedule} is on. */
    final @Nullable Shuffle shuffle;

    public ClContext(
            List<ClDevice> devices, long[] properties, Settings settings, ContextListener listener, Watcher watcher) {
        this.platform = devices.getFirst().platform();
        this.devices = List.copyOf(devices);
        this.properties = Info.sizes(properties);
        this.settings = settings;
        this.target = Extensions.hide(platform.target(), settings.hidden());
        this.listener = listener;
        this.reporter = new GuardedListener(listener);
        this.watcher = watcher;
        this.shuffle = settings.schedule().isPresent()
                ? new Shuffle(settings.schedule().getAsLong())
                : null;
        this.svm = new SvmHeap(platform, addresses);
        for (ClDevice device : devices) {
            device.hold();
        }
        platform.countObjects(1);
        watcher.made(this);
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

    public Settings settings() {
        return settings;
    }

    /** The platform's extensions and features, less what this context's own settings hide. */
    public Target target() {
        return target;
    }

    /** The listener that the context was made with. */
    public ContextListener listener() {
        return listener;
    }

    /** The listener, for threads that must survive whatever it throws. */
    ContextListener reporter() {
        return reporter;
    }

    public Watcher watcher() {
        return watcher;
    }

    public SvmHeap svm() {
        return svm;
    }

    AddressSpace addresses() {
        return addresses;
    }
}
