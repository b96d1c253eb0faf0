package dev.cruller.runtime.checking;

import dev.cruller.ir.Block;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Op;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** Remembers which kernels have an atomic operation, without which one cannot talk to the host while it runs. */
final class AtomicKernels {
    private final Map<Function, Boolean> known = new WeakHashMap<>();

    synchronized boolean includes(KernelSignature kernel) {
        return known.computeIfAbsent(kernel.function(), AtomicKernels::hasAtomics);
    }

    private static boolean hasAtomics(Function kernel) {
        Set<Function> seen = new HashSet<>();
        for (Deque<Function> left = new ArrayDeque<>(List.of(kernel)); !left.isEmpty(); ) {
            for (Block block : left.pop().blocks()) {
                for (Instruction instruction : block.instructions()) {
                    if (instruction.op() == Op.ATOMIC) {
                        return true;
                    }
                    if (instruction.detail() instanceof Detail.Callee callee && seen.add(callee.function())) {
                        left.push(callee.function());
                    } else if (instruction.detail() instanceof Detail.Enqueue step
                            && step.block() instanceof Function child
                            && seen.add(child)) {
                        left.push(child);
                    }
                }
            }
        }
        return false;
    }
}
