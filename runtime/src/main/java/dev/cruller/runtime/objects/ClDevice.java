package dev.cruller.runtime.objects;

import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The root device or a part of it. A compute unit is a thread that may run a kernel's work-groups. */
public final class ClDevice extends ClObject {
    private final ClPlatform platform;
    private final @Nullable ClDevice parent;
    private final int computeUnits;
    private final Info partitionType;
    private final Object turn = new Object();

    ClDevice(ClPlatform platform, int computeUnits) {
        this.platform = platform;
        this.parent = null;
        this.computeUnits = computeUnits;
        this.partitionType = Info.sizes();
    }

    public ClDevice(ClDevice parent, int computeUnits, long[] partitionType) {
        this.platform = parent.platform;
        this.parent = parent;
        this.computeUnits = computeUnits;
        this.partitionType = Info.sizes(partitionType);
        parent.hold();
        platform.countObjects(1);
    }

    @Override
    public int invalidCode() {
        return CL_INVALID_DEVICE;
    }

    @Override
    public String noun() {
        return "device";
    }

    @Override
    boolean isPermanent() {
        return parent == null;
    }

    @Override
    void dispose() {
        platform.countObjects(-1);
        if (parent != null) {
            parent.drop();
        }
    }

    public ClPlatform platform() {
        return platform;
    }

    public @Nullable ClDevice parent() {
        return parent;
    }

    /** Whether this is one of some devices, or a part of one. */
    public boolean isWithin(List<ClDevice> devices) {
        return devices.contains(this) || (parent != null && parent.isWithin(devices));
    }

    public int computeUnits() {
        return computeUnits;
    }

    /** The lock that a kernel holds while it runs on a sub-device. */
    public Object turn() {
        return turn;
    }

    /** The properties that made this sub-device. */
    public Info partitionType() {
        return partitionType;
    }
}
