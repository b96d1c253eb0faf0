package dev.cruller.backend.emit.value;

import dev.cruller.backend.exec.Frame;
import dev.cruller.backend.jvm.Expr;
import java.util.List;

/**
 * Where the work-item in the first lane is, as expressions.
 *
 * @param localId its three ints
 * @param slot as {@link Frame#slot} gives it
 */
public record ItemPosition(List<Expr> localId, Expr slot) {}
