package dev.cruller.runtime.objects;

import static dev.cruller.runtime.Cl.CL_INVALID_KERNEL;

import dev.cruller.backend.CpuKernel;
import dev.cruller.backend.launch.Argument;
import dev.cruller.ir.KernelSignature;
import dev.cruller.runtime.profile.Limit;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kernel of a program, with the values that its parameters have been given. */
public final class ClKernel extends ContextObject {
    private final ClProgram program;
    private final List<Variant> variants;
    private final @Nullable BoundArgument[] arguments;
    private volatile ExecInfo execInfo = ExecInfo.NONE;

    /** The kernel as it was built for one device. All variants have the same parameters. */
    public record Variant(ClDevice device, KernelSignature signature, CpuKernel code) {
        /** The local memory of a work-group: the kernel's own, and that of the arguments so far. It saturates. */
        public long localBytes(List<? extends @Nullable BoundArgument> arguments) {
            long total = code.localMemorySize();
            for (BoundArgument argument : arguments) {
                if (argument != null && argument.value() instanceof Argument.Local(long size)) {
                    total = size < 0 || size > Long.MAX_VALUE - total ? Long.MAX_VALUE : total + size;
                }
            }
            return total;
        }

        public int subGroupSize() {
            int required = signature.requiredSubGroupSize();
            return required == 0 ? (int) device.platform().profile().get(Limit.SUB_GROUP_SIZE) : required;
        }
    }

    public ClKernel(ClProgram program, List<Variant> variants) {
        super(program.context());
        this.program = program;
        this.variants = List.copyOf(variants);
        this.arguments =
                new BoundArgument[variants.getFirst().signature().parameters().size()];
        program.hold();
    }

    @Override
    public int invalidCode() {
        return CL_INVALID_KERNEL;
    }

    @Override
    public String noun() {
        return "kernel";
    }

    @Override
    protected void free() {
        program.drop();
    }

    public ClProgram program() {
        return program;
    }

    public KernelSignature signature() {
        return variants.getFirst().signature();
    }

    public CpuKernel code() {
        return variants.getFirst().code();
    }

    /** The variant that was built for a device or for one that it is a part of; null if there is none. */
    public @Nullable Variant variant(ClDevice device) {
        for (ClDevice whole = device; whole != null; whole = whole.parent()) {
            for (int i = 0; i < variants.size(); i++) {
                if (variants.get(i).device().equals(whole)) {
                    return variants.get(i);
                }
            }
        }
        return null;
    }

    public boolean isBuiltIn() {
        return program.origin() instanceof ClProgram.Origin.BuiltIn;
    }

    public synchronized void bind(int index, BoundArgument argument) {
        arguments[index] = argument;
    }

    /** A snapshot, with null for each parameter that has not been set. */
    public synchronized List<@Nullable BoundArgument> arguments() {
        return Arrays.<@Nullable BoundArgument>asList(arguments.clone());
    }

    public ExecInfo execInfo() {
        return execInfo;
    }

    public void setExecInfo(ExecInfo execInfo) {
        this.execInfo = execInfo;
    }

    /** Another kernel with the same values. */
    public synchronized ClKernel copy() {
        ClKernel copy = new ClKernel(program, variants);
        System.arraycopy(arguments, 0, copy.arguments, 0, arguments.length);
        copy.execInfo = execInfo;
        return copy;
    }
}
