package dev.cruller.backend.lower;

import dev.cruller.backend.analysis.Alignments;
import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.opt.FoldingBuilder;
import dev.cruller.backend.ssa.Uses;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.BitSet;
import java.util.List;

/** How a lowered kernel uses each of its objects, which decides where their contents may be kept. */
public final class ObjectUses {
    private static final int MIXED = -1;

    private final ObjectTable objects;
    private final int[] elementSizes;
    private final BitSet usedAsBytes = new BitSet();
    private final BitSet written = new BitSet();
    private boolean privateEscapes;
    private boolean localEscapes;
    private boolean mayChangeAnywhere;

    ObjectUses(List<Function> functions, ObjectTable objects) {
        this.objects = objects;
        elementSizes = new int[objects.size()];
        for (Function function : functions) {
            Graph graph = new Graph(function);
            Alignments alignments = new Alignments(graph);
            for (Block block : graph.order()) {
                for (Instruction instruction : block.instructions()) {
                    survey(instruction, alignments);
                }
                Uses.forEach(block, this::noteRead);
            }
        }
    }

    /** The size of all accesses to a private object, if its lanes may be interleaved in a segment; otherwise zero. */
    public int column(int object) {
        Variable variable = objects.get(object);
        int size = elementSizes[object];
        boolean inWholeElements = size >= Integer.BYTES && variable.size() >= size && variable.size() % size == 0;
        return !privateEscapes && variable.space() == Space.PRIVATE && inWholeElements ? size : 0;
    }

    /** The size of all accesses to a private or local object, if an array of such elements may hold it; else zero. */
    public int cell(int object) {
        Space space = objects.get(object).space();
        boolean confined = space == Space.PRIVATE ? !privateEscapes : space == Space.LOCAL && !localEscapes;
        return confined && !usedAsBytes.get(object) ? Math.max(elementSizes[object], 0) : 0;
    }

    public boolean isWritten(int object) {
        return written.get(object);
    }

    /** Whether a global or constant object stays the same in a launch, unless a written one overlaps it. */
    public boolean isTable(int object) {
        Variable variable = objects.get(object);
        boolean fixed = variable.space() == Space.CONSTANT && objects.parameterOf(variable) < 0;
        return (variable.space() == Space.GLOBAL || variable.space() == Space.CONSTANT)
                && !written.get(object)
                && (fixed || !mayChangeAnywhere);
    }

    /** What an atomic or volatile read gives may tell the kernel that somebody else has written something. */
    private void noteRead(Value value) {
        if (value instanceof Instruction source && source.observesOthers()) {
            Variable variable = objects.known(((Instruction) source.operand(0)).operand(0));
            mayChangeAnywhere |= variable == null || variable.space() != Space.LOCAL;
        }
    }

    private void survey(Instruction instruction, Alignments alignments) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (!(FoldingBuilder.madeBy(Op.POINTER, instruction.operand(i)) instanceof Instruction pointer)) {
                continue;
            }
            boolean writes = instruction.op() != Op.LOAD && instruction.op() != Op.IMAGE_INFO;
            // An offset from the null pointer may be the address of any object.
            if (!(pointer.operand(0) instanceof Constant known) || known.bits() == 0) {
                Space space = instruction.detail() instanceof Detail.Access access ? access.space() : Space.GENERIC;
                privateEscapes |= space == Space.PRIVATE || space == Space.GENERIC;
                localEscapes |= space == Space.LOCAL || space == Space.GENERIC;
                mayChangeAnywhere |= writes && space != Space.PRIVATE && space != Space.LOCAL;
                continue;
            }
            int number = (int) known.bits();
            written.set(number, writes || written.get(number));
            if (instruction.op() == Op.COPY || instruction.op() == Op.FILL) {
                usedAsBytes.set(number);
                continue;
            }
            int size = elementSize(instruction, objects.get(number).space());
            boolean alike = size != MIXED && (elementSizes[number] == 0 || elementSizes[number] == size);
            elementSizes[number] = alike && alignments.divides(size, pointer.operand(1)) ? size : MIXED;
        }
    }

    private static int elementSize(Instruction instruction, Space space) {
        return switch (instruction.detail()) {
            case Detail.Access access -> access.element().size();
            case Detail.Atomic atomic
            when space == Space.LOCAL -> atomic.element().size();
            default -> MIXED;
        };
    }
}
