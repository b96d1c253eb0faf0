package dev.cruller.backend.jvm;

import java.lang.constant.ClassDesc;

/** Memory through which the parts of a split method pass their variables. */
public interface SharedStorage {
    /** Room for one variable. */
    interface Cell {
        Expr load();

        Stmt store(Expr value);
    }

    Cell allocate(ClassDesc type);
}
