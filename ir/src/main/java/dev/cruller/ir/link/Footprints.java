package dev.cruller.ir.link;

import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Variable;
import dev.cruller.ir.build.Diagnostics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Refuses a kernel whose calls, taken together, pass a limit that no single function does. */
final class Footprints {
    /** Calls under way at once. */
    private static final int CALL_DEPTH = 1_024;

    /** Instructions of a kernel if every call were inlined. That bounds how long it can run without a loop. */
    private static final int EXPANDED_INSTRUCTIONS = 200_000_000;

    /** Instructions that a kernel gains from the calls that must be inlined. */
    private static final int INLINED_INSTRUCTIONS = 2_000_000;

    /** The private variables of the calls under way at once. */
    private static final int PRIVATE_BYTES = 64 << 20;

    /**
     * What a function takes, with all that it calls.
     *
     * @param expanded its instructions if every call were inlined
     * @param inlined the same for only the calls that must be
     * @param waits whether it may wait for other work-items, so that a call of it must be inlined
     */
    private record Footprint(long expanded, long inlined, boolean waits, int depth, long privateBytes) {}

    private final Diagnostics diagnostics;
    private final Map<Function, Footprint> known = new HashMap<>();

    private Footprints(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    /** Takes an executable, which has no recursion. */
    static void check(Unit unit, Diagnostics diagnostics) {
        Footprints footprints = new Footprints(diagnostics);
        for (KernelSignature kernel : unit.kernels()) {
            footprints.of(kernel.function());
        }
    }

    private Footprint of(Function function) {
        Footprint footprint = known.get(function);
        if (footprint == null) {
            footprint = measure(function);
            require(function, footprint.depth(), CALL_DEPTH, "levels of calls");
            require(function, footprint.expanded(), EXPANDED_INSTRUCTIONS, "instructions with every call expanded");
            require(
                    function,
                    footprint.inlined(),
                    INLINED_INSTRUCTIONS,
                    "instructions inlined from functions with barriers, atomics or volatile loads");
            require(function, footprint.privateBytes(), PRIVATE_BYTES, "bytes of private memory");
            known.put(function, footprint);
        }
        return footprint;
    }

    private Footprint measure(Function function) {
        long expanded = function.valueCount();
        long inlined = 0;
        boolean waits = false;
        int depth = 0;
        long calleeBytes = 0;
        Set<Variable> variables = new HashSet<>();
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                waits |= instruction.op() == Op.BARRIER || instruction.observesOthers();
                for (int i = 0; i < instruction.operandCount(); i++) {
                    if (instruction.operand(i) instanceof Address address
                            && address.variable().space() == Space.PRIVATE) {
                        variables.add(address.variable());
                    }
                }
                if (instruction.detail() instanceof Detail.Callee call) {
                    Footprint callee = of(call.function());
                    expanded += callee.expanded();
                    inlined += callee.waits() ? call.function().valueCount() + callee.inlined() : 0;
                    waits |= callee.waits();
                    depth = Math.max(depth, call.function().linkage() == Linkage.BUILT_IN ? 0 : callee.depth() + 1);
                    calleeBytes = Math.max(calleeBytes, callee.privateBytes());
                }
            }
        }
        long ownBytes = 0;
        for (Variable variable : variables) {
            ownBytes += variable.size();
        }
        return new Footprint(expanded, inlined, waits, depth, ownBytes + calleeBytes);
    }

    private void require(Function function, long needed, long limit, String unit) {
        if (needed > limit) {
            throw diagnostics.fatal(
                    function.location(),
                    "'" + function.name() + "' passes the limit of " + limit + " " + unit + ": it needs " + needed);
        }
    }
}
