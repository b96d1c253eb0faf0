package dev.cruller.backend.jvm;

import java.lang.constant.ClassDesc;
import org.jspecify.annotations.Nullable;

/** A variable. It is assigned on every path before it is read. Locals compare by identity. */
public final class Local implements Expr {
    private final ClassDesc type;
    private final @Nullable Expr invariant;

    public Local(ClassDesc type) {
        this.type = type;
        this.invariant = null;
    }

    /** A value that never changes during a call: each method that reads it computes it once, as it starts. */
    public Local(Expr invariant) {
        this.type = invariant.type();
        this.invariant = invariant;
    }

    @Override
    public ClassDesc type() {
        return type;
    }

    public @Nullable Expr invariant() {
        return invariant;
    }
}
