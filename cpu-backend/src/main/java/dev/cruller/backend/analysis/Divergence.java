package dev.cruller.backend.analysis;

import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Space;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link Shape} of every value of a canonical function whose pointers are split, and the joins and loops
 * where work-items that started together may be apart. It starts from "all uniform" and weakens until nothing changes.
 */
public final class Divergence {
    /** The work-items that are compared. */
    public enum Across {
        /** A single one: every value is uniform. */
        ONE,
        /** Consecutive ones in the first dimension. */
        LANES,
        /** All those of a work-group. No value is affine. */
        GROUP
    }

    /**
     * Where the paths through a nest lead.
     *
     * @param apart whether work-items may leave it by different paths, or at different times
     */
    private record Escape(Set<Block> targets, boolean apart) {}

    private final Across across;
    private final ObjectTable objects;
    private final @Nullable Shape[] shapes;
    private final BitSet maskedJoins = new BitSet();
    private final BitSet partialJoins = new BitSet();
    private final BitSet maskedLoops = new BitSet();
    private final Set<Nest> deadEnds = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Nest> continuing = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Block> headers = new ArrayDeque<>();
    private boolean changed = true;

    public Divergence(Function function, Nest nest, List<Shape> parameters, Across across, ObjectTable objects) {
        this.across = across;
        this.objects = objects;
        this.shapes = new Shape[function.valueCount()];
        for (int i = 0; i < parameters.size(); i++) {
            weaken(function.entry().parameters().get(i), parameters.get(i));
        }
        while (changed && across != Across.ONE) {
            changed = false;
            walk(nest);
        }
    }

    public Shape shape(Value value) {
        Shape shape = value instanceof Definition definition ? shapes[definition.id()] : null;
        return shape == null ? Shape.UNIFORM : shape;
    }

    public boolean isUniform(Value value) {
        return shape(value).isUniform();
    }

    /** Whether work-items may come to a scope's join by different paths, or at different times. */
    public boolean isMasked(Nest.Scope scope) {
        return maskedJoins.get(scope.join().id());
    }

    /** Whether some work-items that enter a masked scope may miss its join. */
    public boolean isPartial(Nest.Scope scope) {
        return partialJoins.get(scope.join().id());
    }

    /** Whether some work-items may leave a loop while others stay. */
    public boolean isMasked(Nest.Cycle cycle) {
        return maskedLoops.get(cycle.loop().header().id());
    }

    /** Whether an arm of a choice never ends or only traps, so that taking it parts nobody from the others. */
    public boolean isDeadEnd(Nest arm) {
        return deadEnds.contains(arm);
    }

    /** Whether an arm of a choice holds the back edge of the loop around it. */
    public boolean continuesLoop(Nest arm) {
        return continuing.contains(arm);
    }

    /** Whether a choice may send work-items two ways, to meet again later. */
    public boolean splits(Nest.If choice) {
        return !isUniform(choice.condition()) && !isDeadEnd(choice.ifTrue()) && !isDeadEnd(choice.ifFalse());
    }

    private Escape walk(Nest nest) {
        return switch (nest) {
            case Nest.Straight straight -> {
                for (Instruction instruction : straight.block().instructions()) {
                    weaken(instruction, infer(instruction));
                }
                Escape escape = walk(straight.next());
                if (straight.block().terminator() instanceof Terminator.Return) {
                    // The block stands for the function's end, which makes its arm no dead end.
                    escape.targets().add(straight.block().function().entry());
                }
                yield escape;
            }
            case Nest.Enter enter -> {
                pass(enter.edge());
                yield walk(enter.next());
            }
            case Nest.Goto jump -> {
                pass(jump.edge());
                yield new Escape(new HashSet<>(Set.of(jump.edge().target())), false);
            }
            case Nest.If choice -> {
                Escape both = union(walkArm(choice.ifTrue()), walkArm(choice.ifFalse()));
                yield new Escape(both.targets(), both.apart() || splits(choice));
            }
            case Nest.Scope scope -> walkScope(scope);
            case Nest.Cycle cycle -> {
                Block header = cycle.loop().header();
                headers.push(header);
                Escape body = walk(cycle.body());
                headers.pop();
                body.targets().remove(header);
                maskedLoops.set(header.id(), body.apart());
                yield new Escape(body.targets(), body.apart() && !body.targets().isEmpty());
            }
            case Nest.End _ -> new Escape(new HashSet<>(), false);
        };
    }

    private Escape walkArm(Nest arm) {
        Escape escape = walk(arm);
        if (escape.targets().isEmpty()) {
            deadEnds.add(arm);
        } else if (escape.targets().contains(headers.peek())) {
            continuing.add(arm);
        }
        return escape;
    }

    private Escape walkScope(Nest.Scope scope) {
        Escape inner = walk(scope.inner());
        inner.targets().remove(scope.join());
        boolean partial = inner.apart() && !inner.targets().isEmpty();
        maskedJoins.set(scope.join().id(), inner.apart());
        partialJoins.set(scope.join().id(), partial);
        if (inner.apart()) {
            for (Parameter parameter : scope.join().parameters()) {
                weaken(parameter, Shape.VARYING);
            }
        }
        return union(new Escape(inner.targets(), partial), walk(scope.after()));
    }

    private static Escape union(Escape a, Escape b) {
        if (a.targets().size() < b.targets().size()) {
            return union(b, a);
        }
        a.targets().addAll(b.targets());
        return new Escape(a.targets(), a.apart() || b.apart());
    }

    private void pass(Edge edge) {
        for (int i = 0; i < edge.arguments().size(); i++) {
            weaken(edge.target().parameters().get(i), shape(edge.arguments().get(i)));
        }
    }

    private void weaken(Definition value, Shape shape) {
        Shape old = shapes[value.id()];
        if (old == null) {
            shapes[value.id()] = shape;
        } else if (old.isAffine() && !old.sameAs(shape)) {
            shapes[value.id()] = Shape.VARYING;
            changed = true;
        }
    }

    private Shape infer(Instruction instruction) {
        boolean ownedByItem =
                switch (instruction.op()) {
                    case ATOMIC, CLOCK, PRINT, ENQUEUE, CALL, BARRIER, COPY, FILL, LOCATE, IN_WORD -> true;
                    case HOOK -> ((Detail.Hook) instruction.detail()).perItem();
                    case RESTORE -> ((Detail.Slot) instruction.detail()).perItem();
                    case BASE -> objects.mayBePrivate(instruction.operand(0), Space.GENERIC);
                    case LOAD, STORE ->
                        objects.mayBePrivate(
                                        ((Instruction) instruction.operand(0)).operand(0),
                                        ((Detail.Access) instruction.detail()).space())
                                || (across == Across.GROUP && instruction.observesOthers());
                    default -> false;
                };
        if (ownedByItem) {
            return Shape.VARYING;
        }
        if (instruction.detail() instanceof Detail.Range range) {
            return ofRange(range);
        }
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (!isUniform(instruction.operand(i))) {
                return ofArithmetic(instruction);
            }
        }
        return Shape.UNIFORM;
    }

    private Shape ofRange(Detail.Range range) {
        if (range.property() != Detail.Range.Property.GLOBAL_ID && range.property() != Detail.Range.Property.LOCAL_ID) {
            return Shape.UNIFORM;
        }
        return across == Across.GROUP ? Shape.VARYING : Shape.affine(Type.I64, range.dimension() == 0 ? 1 : 0);
    }

    private Shape ofArithmetic(Instruction instruction) {
        Type type = instruction.type();
        Shape first = shape(instruction.operand(0));
        Value last = instruction.operand(instruction.operandCount() - 1);
        Shape second = shape(last);
        if (!first.isAffine() || !second.isAffine()) {
            return Shape.VARYING;
        }
        return switch (instruction.op()) {
            case ADD -> Shape.affine(type, first.stride() + second.stride());
            case SUB -> Shape.affine(type, first.stride() - second.stride());
            case MUL -> last instanceof Constant c ? Shape.affine(type, first.stride() * c.bits()) : Shape.VARYING;
            case SHL -> last instanceof Constant c ? Shape.affine(type, first.stride() << c.bits()) : Shape.VARYING;
            case TRUNCATE -> Shape.affine(type, first.stride());
            default -> Shape.VARYING;
        };
    }
}
