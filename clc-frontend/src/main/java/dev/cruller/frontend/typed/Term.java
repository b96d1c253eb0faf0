package dev.cruller.frontend.typed;

import dev.cruller.frontend.types.CType;

/** What a source expression denotes. */
public sealed interface Term permits Place, Expr {
    CType type();
}
