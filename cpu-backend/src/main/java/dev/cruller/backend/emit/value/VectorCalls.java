package dev.cruller.backend.emit.value;

import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.hotspot.Species;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Stmt;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import org.jspecify.annotations.Nullable;

/**
 * One way to write the operations on single vectors and masks. Masks have lanes of integers. A {@code memory} is as
 * {@link FrameAccess#memoryOf} gives it, and a position in it counts bytes.
 */
sealed interface VectorCalls permits VectorApiCalls, IntrinsicCalls {
    ClassDesc classOf(Species species);

    /** Null unless the class is that of a vector. */
    @Nullable
    TypeKind laneOf(ClassDesc type);

    Expr unary(LaneOp op, Expr a);

    /** The count of a shift may be a scalar of the lanes' type. */
    Expr binary(LaneOp op, Expr a, Expr b);

    Expr fma(Expr a, Expr b, Expr c);

    Expr compare(LaneOp op, Species species, Expr a, Expr b);

    Expr blend(Species species, Expr mask, Expr ifTrue, Expr ifFalse);

    Expr logic(LaneOp op, Expr a, Expr b);

    Expr not(Expr mask);

    Expr test(LaneOp op, Expr mask);

    Expr bitsOf(Expr mask);

    Expr broadcast(Species species, Expr scalar);

    Expr firstLane(Expr vector);

    /** For each number in a vector of ints, that lane of one or two others. */
    Expr select(Expr numbers, Expr... sources);

    /** A cast converts as many of the first lanes as fit, and the lanes past those are zero. */
    Expr convert(LaneOp op, Species to, Expr vector);

    Expr fromArray(Species species, Expr array, Expr index);

    Stmt intoArray(Expr vector, Expr array, Expr index);

    /** Takes the indices from an array of ints, from a position on, and adds an offset to each. */
    Expr gather(Species species, Expr array, int offset, Expr indices, int position);

    Stmt scatter(Expr vector, Expr array, int offset, Expr indices, int position, @Nullable Expr mask);

    Expr load(Species species, Expr memory, Expr position);

    Stmt store(Expr vector, Expr memory, Expr position, @Nullable Expr mask);
}
