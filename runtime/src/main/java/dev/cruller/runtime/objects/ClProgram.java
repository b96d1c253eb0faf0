package dev.cruller.runtime.objects;

import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_PROGRAM;

import dev.cruller.backend.CpuProgram;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.Location;
import dev.cruller.ir.build.Diagnostic;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.program.Binary;
import dev.cruller.runtime.program.IlModule;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A program, with a build for each of its devices. Devices that were built together share one. */
public final class ClProgram extends ContextObject {
    private final List<ClDevice> devices;
    private final Origin origin;
    private final DeviceBuild[] builds;
    private final Set<Location> reportedFaults = ConcurrentHashMap.newKeySet();
    private final Set<String> capturedKernels = ConcurrentHashMap.newKeySet();
    private List<ClDevice> building = List.of();
    private DeviceBuild latest;

    /** What a program was created from. */
    public sealed interface Origin {
        record Source(SourceFile file, IncludeResolver includes) implements Origin {}

        /** A module, with the specialization constants that the host has set so far. */
        record Il(IlModule module, Map<Integer, Long> constants) implements Origin {}

        /** One binary for each device. */
        record Loaded(List<Binary> binaries) implements Origin {}

        record BuiltIn() implements Origin {}

        record Linked() implements Origin {}
    }

    public ClProgram(ClContext context, List<ClDevice> devices, Origin origin) {
        super(context);
        this.devices = List.copyOf(devices);
        this.origin = origin;
        this.builds = new DeviceBuild[devices.size()];
        for (int i = 0; i < builds.length; i++) {
            builds[i] = DeviceBuild.none(
                    origin instanceof Origin.Loaded loaded ? loaded.binaries().get(i) : null);
        }
        this.latest = builds[0];
    }

    @Override
    public int invalidCode() {
        return CL_INVALID_PROGRAM;
    }

    @Override
    public String noun() {
        return "program";
    }

    @Override
    protected void free() {
        setBuild(devices, DeviceBuild.none(null));
    }

    public List<ClDevice> devices() {
        return devices;
    }

    public Origin origin() {
        return origin;
    }

    /** The last finished build for one of the program's devices. */
    public synchronized DeviceBuild build(ClDevice device) {
        return builds[devices.indexOf(device)];
    }

    public synchronized boolean isBuilding(ClDevice device) {
        return building.contains(device);
    }

    /** The first build that is an executable, if any is. */
    public synchronized @Nullable DeviceBuild executable() {
        for (DeviceBuild build : builds) {
            if (build.code() != null) {
                return build;
            }
        }
        return null;
    }

    /** The log of the last build, compile or link. */
    public synchronized String log() {
        return latest.log();
    }

    public synchronized List<Diagnostic> diagnostics() {
        return latest.diagnostics();
    }

    /** Claims the program for a build, which {@link #endBuild} must end. Only kernels hold a program. */
    public synchronized void beginBuild(List<ClDevice> targets) {
        if (!building.isEmpty()) {
            throw new ClException(CL_INVALID_OPERATION, "an earlier build of the program has not ended");
        }
        if (isHeld()) {
            throw new ClException(CL_INVALID_OPERATION, "a program cannot be built again while it has kernels");
        }
        building = targets;
    }

    public synchronized void endBuild() {
        building = List.of();
    }

    public synchronized void setBuild(List<ClDevice> targets, DeviceBuild build) {
        latest = build;
        context().observer().built(this, build);
        for (ClDevice device : targets) {
            int index = devices.indexOf(device);
            CpuProgram replaced = builds[index].code();
            builds[index] = build;
            if (replaced != null && !isInUse(replaced)) {
                replaced.close();
            }
        }
        reportedFaults.clear();
        capturedKernels.clear();
    }

    /** The names of the kernels that have had a launch saved since the last build. */
    public Set<String> capturedKernels() {
        return capturedKernels;
    }

    /** Whether this is the first tolerated fault at a place in the source. */
    public boolean isFirstFaultAt(Location location) {
        return reportedFaults.add(location);
    }

    private boolean isInUse(CpuProgram code) {
        for (DeviceBuild build : builds) {
            if (code.equals(build.code())) {
                return true;
            }
        }
        return false;
    }
}
