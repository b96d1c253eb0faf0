package dev.cruller.ir.link;

import dev.cruller.ir.Block;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Unit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/** Drops the functions that no kernel calls. A program that includes a large library consists of little else. */
public final class UnusedFunctions {
    /** Fewer values cost less to keep than to build again when a link or coverage needs them. */
    private static final int WORTH_DROPPING = 20_000;

    private UnusedFunctions() {}

    /** Gives this very unit if it has little to lose. */
    public static Unit dropIfMany(Unit unit) {
        Set<Function> used = new HashSet<>();
        Deque<Function> pending = new ArrayDeque<>();
        for (KernelSignature kernel : unit.kernels()) {
            pending.add(kernel.function());
        }
        while (pending.poll() instanceof Function function) {
            if (function.linkage() != Linkage.BUILT_IN && used.add(function)) {
                addCallees(function, pending);
            }
        }
        long unused = 0;
        for (Function function : unit.functions()) {
            unused += used.contains(function) ? 0 : function.valueCount();
        }
        return unused < WORTH_DROPPING
                ? unit
                : new Unit(unit.functions().stream().filter(used::contains).toList(), unit.variables(), unit.kernels());
    }

    private static void addCallees(Function function, Deque<Function> callees) {
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.detail() instanceof Detail.Callee callee) {
                    callees.add(callee.function());
                }
            }
        }
    }
}
