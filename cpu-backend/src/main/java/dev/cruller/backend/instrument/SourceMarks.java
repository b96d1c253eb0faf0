package dev.cruller.backend.instrument;

import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.launch.ValueOrigin;
import dev.cruller.backend.ssa.Uses;
import dev.cruller.findings.Check;
import dev.cruller.ir.Block;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Marks what only the source shows: which branches are the program's own, which stores write one struct, and which results it never returns. */
final class SourceMarks extends Rewriter {
    /** The stores that each store is the first of. */
    private final Map<Instruction, List<Instruction>> aggregates = new HashMap<>();

    SourceMarks(Function function, CheckPlan plan) {
        super(function, plan);
        if (plan.has(Check.UNSET)) {
            function.blocks().forEach(this::findAggregates);
        }
    }

    /** The stores of one assignment follow each other at one location, with only their offsets in between. */
    private void findAggregates(Block block) {
        Instruction first = null;
        for (Instruction instruction : block.instructions()) {
            if (instruction.op() == Op.STORE && mayBeGlobal((Detail.Access) instruction.detail())) {
                first = first != null && first.location().equals(instruction.location()) ? first : instruction;
                aggregates.computeIfAbsent(first, _ -> new ArrayList<>()).add(instruction);
            } else if (instruction.op() != Op.OFFSET) {
                first = null;
            }
        }
    }

    private static boolean mayBeGlobal(Detail.Access access) {
        return access.space() == Space.GLOBAL || access.space() == Space.GENERIC;
    }

    @Override
    void rewrite(Instruction instruction) {
        if (aggregates.get(instruction) instanceof List<Instruction> stores && stores.size() > 1) {
            Mark.AGGREGATE.emit(
                    this,
                    stores.stream()
                            .flatMap(store -> store.operands().stream())
                            .filter(value -> value.type() != Type.POINTER)
                            .toArray(Value[]::new));
        }
        keep(instruction);
    }

    @Override
    void finish(Terminator terminator) {
        if (terminator instanceof Terminator.Branch branch) {
            Mark.BRANCH.emit(this, branch.condition());
        }
    }

    @Override
    void run() {
        super.run();
        for (Block block : function.blocks()) {
            if (plan.has(Check.UNSET) && block.terminator() instanceof Terminator.Return exit) {
                moveTo(block);
                at(exit.location());
                Uses.replaceDeciding(block, value -> value instanceof Undefined ? missingResult(value.type()) : value);
            }
        }
    }

    private Value missingResult(Type type) {
        String text = "'" + function.name() + "' ends here without returning a value";
        return UnsetMarks.unset(this, type, plan.number(new ValueOrigin(Check.UNSET, location(), text)));
    }
}
