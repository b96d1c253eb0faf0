package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.check.ImageCall;
import dev.cruller.backend.check.MonitorHook;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Launch;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives hooks to the calls of image functions that may be at fault. Most need only a test of their coordinates. */
final class ImageHooks extends Rewriter {
    /** How the whole kernel uses its images, by their objects. Null stands for an image that is not known. */
    static final class KernelUse {
        private final Set<@Nullable Variable> read = new HashSet<>();
        private final Set<@Nullable Variable> written = new HashSet<>();
        private final Set<@Nullable Variable> normalized = new HashSet<>();
        private final Set<@Nullable Variable> unnormalized = new HashSet<>();

        KernelUse(List<Function> functions, ObjectTable objects) {
            for (Function function : functions) {
                for (Block block : function.blocks()) {
                    for (Instruction note : block.instructions()) {
                        if (note.detail() instanceof Detail.ImageUse use) {
                            add(use, objects.known(object(note)), note.operand(1));
                        }
                    }
                }
            }
        }

        private void add(Detail.ImageUse use, @Nullable Variable image, Value sampler) {
            if (!(sampler instanceof Constant known)) {
                normalized.add(image);
                unnormalized.add(image);
            } else if (known.bits() != 0) {
                (ImageCall.isNormalized((int) known.bits()) ? normalized : unnormalized).add(image);
            } else {
                (use.writes() ? written : read).add(image);
            }
        }

        boolean isEmpty() {
            return read.isEmpty() && written.isEmpty() && normalized.isEmpty() && unnormalized.isEmpty();
        }

        /** Whether the monitor must see every call, since the fault would lie in two of them. */
        private boolean mayClash(Variable image, boolean isReadWrite) {
            return (isReadWrite && has(read, image) && has(written, image))
                    || (has(normalized, image) && has(unnormalized, image));
        }

        private static boolean has(Set<@Nullable Variable> images, Variable image) {
            return images.contains(image) || images.contains(null);
        }
    }

    private final ObjectTable objects;
    private final Launch launch;
    private final KernelUse uses;

    ImageHooks(Function function, CheckPlan plan, ObjectTable objects, Launch launch, KernelUse uses) {
        super(function, plan);
        this.objects = objects;
        this.launch = launch;
        this.uses = uses;
    }

    private static Value object(Instruction note) {
        return ((Instruction) note.operand(0)).operand(0);
    }

    @Override
    void rewrite(Instruction instruction) {
        if (instruction.detail() instanceof Detail.ImageUse use) {
            access(instruction, new ImageCall(use, instruction.operand(2).type() == Type.I32));
            return;
        }
        if (instruction.op() == Op.FENCE && !uses.read.isEmpty() && !uses.written.isEmpty()) {
            hook(MonitorHook.FENCE_IMAGES, item(), instruction.operand(0));
        }
        keep(instruction);
    }

    /** The code serves only launches with these formats and samplers. */
    private void access(Instruction note, ImageCall call) {
        Runnable judge = () -> hook(
                MonitorHook.ACCESS_IMAGE,
                point("", 0),
                item(),
                object(note),
                Constant.i32(plan.number(call)),
                note.operand(1),
                widened(note.operand(2)),
                widened(note.operand(3)),
                widened(note.operand(4)));
        if (objects.known(object(note)) instanceof Variable variable
                && objects.parameterOf(variable) >= 0
                && launch.arguments().get(objects.parameterOf(variable)) instanceof Argument.Image image
                && note.operand(1) instanceof Constant sampler
                && !call.isMisuse(image, (int) sampler.bits())
                && !uses.mayClash(variable, isReadWrite(variable))) {
            Value isSafe = isSurelyInside(note, (int) sampler.bits());
            if (!isSafe.equals(Constant.TRUE)) {
                when(not(isSafe), judge);
            }
        } else {
            judge.run();
        }
    }

    private boolean isReadWrite(Variable image) {
        return plan.kernel().parameters().get(objects.parameterOf(image)).access()
                == KernelParameter.AccessMode.READ_WRITE;
    }

    private Value isSurelyInside(Instruction note, int sampler) {
        Value all = Constant.TRUE;
        for (int axis = 0; axis < 3; axis++) {
            Value at = note.operand(2 + axis);
            if (!(at instanceof Constant known && known.bits() == 0)
                    && !(at.type() == Type.I32 && ImageCall.handlesOutside(sampler))) {
                all = apply(Op.AND, all, isInside(object(note), axis, at, sampler));
            }
        }
        return all;
    }

    private Value isInside(Value image, int axis, Value at, int sampler) {
        if (at.type() == Type.I32) {
            return apply(Op.LT_U, at, extent(image, axis));
        }
        if (ImageCall.handlesOutside(sampler)) {
            return apply(Op.FLE, apply(Op.FABS, at), Constant.f32(Float.MAX_VALUE));
        }
        Value end = ImageCall.isNormalized(sampler)
                ? Constant.f32(1)
                : convert(Op.INT_TO_FLOAT_S, Type.F32, extent(image, axis));
        return apply(Op.AND, apply(Op.FLE, Constant.f32(0), at), apply(Op.FLT, at, end));
    }

    /** No image has both depth and layers. */
    private Value extent(Value image, int axis) {
        return axis < 2
                ? info(image, axis == 0 ? Detail.Image.WIDTH : Detail.Image.HEIGHT)
                : apply(Op.MAX_S, info(image, Detail.Image.DEPTH), info(image, Detail.Image.LAYERS));
    }

    private Value info(Value image, Detail.Image property) {
        Value pointer = emit(Op.POINTER, Type.POINTER, Detail.NONE, image, Constant.i64(0));
        return convert(Op.TRUNCATE, Type.I32, emit(Op.IMAGE_INFO, Type.I64, property, pointer));
    }

    private Value widened(Value coordinate) {
        return convert(coordinate.type() == Type.I32 ? Op.INT_TO_FLOAT_S : Op.FLOAT_TO_FLOAT, Type.F64, coordinate);
    }
}
