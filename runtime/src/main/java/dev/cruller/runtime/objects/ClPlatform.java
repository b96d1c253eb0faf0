package dev.cruller.runtime.objects;

import static dev.cruller.runtime.Cl.CL_INVALID_PLATFORM;

import dev.cruller.frontend.options.LanguageVersion;
import dev.cruller.frontend.options.Target;
import dev.cruller.runtime.Extensions;
import dev.cruller.runtime.memory.DeviceMemory;
import dev.cruller.runtime.profile.Capability;
import dev.cruller.runtime.profile.Limit;
import dev.cruller.runtime.profile.Profile;
import dev.cruller.runtime.settings.SettingValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The platform, with its root devices and what all its contexts share. */
public final class ClPlatform extends ClObject {

    /** What this process has said about profiles, so that a platform for each test does not repeat it. */
    private static final Set<String> TOLD = ConcurrentHashMap.newKeySet();

    private static @Nullable ClPlatform shared;

    private final SettingValues settings;
    private final Target target;
    private final Profile profile;
    private final Injector injector;
    private final List<ClDevice> devices;

    private final DeviceMemory memory;
    private final AtomicInteger liveObjects = new AtomicInteger();

    /** A platform of its own, with its own devices and settings. */
    public ClPlatform(SettingValues settings) {
        this.settings = settings;
        this.profile = settings.profile();
        this.injector = new Injector(settings.injections());
        Target left = Extensions.upTo(
                Extensions.hide(Extensions.hide(Extensions.ALL, profile.hidden()), settings.hidden()),
                profile.version());
        this.target = profile.has(Capability.OPENCL_C_2) ? left : left.withoutVersion(LanguageVersion.CL_2_0);
        int units =
                profile.sets(Limit.MAX_COMPUTE_UNITS) ? (int) profile.get(Limit.MAX_COMPUTE_UNITS) : settings.threads();
        List<ClDevice> roots = new ArrayList<>();
        while (roots.size() < profile.get(Limit.DEVICES)) {
            roots.add(new ClDevice(this, units));
        }
        this.devices = List.copyOf(roots);
        this.memory = new DeviceMemory(
                profile.sets(Limit.GLOBAL_MEM_SIZE)
                        ? profile.get(Limit.GLOBAL_MEM_SIZE) * roots.size()
                        : Long.MAX_VALUE);
        if (!profile.unlike().isEmpty() && TOLD.add(profile.unlike())) {
            ContextListener.STANDARD_STREAMS.error(profile.unlike());
        }
        if ("random".equalsIgnoreCase(settings.given().get("schedule"))) {
            ContextListener.STANDARD_STREAMS.error(
                    "the seed of the schedule is " + settings.schedule().getAsLong());
        }
        settings.checks().openReports();
    }

    /** The platform of this process, made from {@link SettingValues#fromEnvironment} on first use. */
    public static synchronized ClPlatform shared() {
        if (shared == null) {
            shared = new ClPlatform(SettingValues.fromEnvironment());
        }
        return shared;
    }

    @Override
    public int invalidCode() {
        return CL_INVALID_PLATFORM;
    }

    @Override
    public String noun() {
        return "platform";
    }

    @Override
    boolean isPermanent() {
        return true;
    }

    @Override
    void dispose() {}

    /** The default device. */
    public ClDevice device() {
        return devices.getFirst();
    }

    /** The root devices, of which there is one unless the profile says otherwise. */
    public List<ClDevice> devices() {
        return devices;
    }

    public Profile profile() {
        return profile;
    }

    public Injector injector() {
        return injector;
    }

    public SettingValues settings() {
        return settings;
    }

    public Target target() {
        return target;
    }

    /** How many objects have been made and not yet destroyed, SVM allocations included. */
    public int liveObjects() {
        return liveObjects.get();
    }

    void countObjects(int change) {
        liveObjects.addAndGet(change);
    }

    public DeviceMemory memory() {
        return memory;
    }
}
