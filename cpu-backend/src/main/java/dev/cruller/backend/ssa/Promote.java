package dev.cruller.backend.ssa;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns private variables into SSA values. A variable qualifies if it is only loaded and stored, within its bounds and
 * at constant offsets, and no two of those accesses overlap in part. Each accessed place becomes one value.
 */
public final class Promote {
    /** A pointer to a constant offset in a private variable. */
    private record Target(Variable variable, long offset) {}

    /** The bytes that one element takes, and the value that they hold as a block is walked. */
    private static final class Place {
        final Element element;
        final ReachingValues reaching;

        @Nullable
        Block assignedIn;

        Value current;

        Place(Graph graph, Element element) {
            this.element = element;
            this.reaching = new ReachingValues(graph, element.type());
            this.current = new Undefined(element.type());
        }
    }

    /** A stand-in for the value that a place has when a block starts, which is known only once all blocks are seen. */
    private record EntryRead(Instruction standIn, Place place) {}

    private final Graph graph;
    private final boolean isChecked;
    private final @Nullable Target[] targets;
    private final Map<Variable, NavigableMap<Long, Place>> places = new HashMap<>();
    private final Set<Variable> pinned = new HashSet<>();
    private final Replacements replacements;
    private final List<EntryRead> entryReads = new ArrayList<>();
    private final Map<Value, List<Value>> tuples = new HashMap<>();

    private Promote(Function function, boolean isChecked) {
        this.isChecked = isChecked;
        graph = new Graph(function);
        targets = new Target[function.valueCount()];
        replacements = new Replacements(function);
    }

    /** The checks must see an access that needs more alignment than its variable has, so that one stays in memory. */
    public static Function run(Function function, boolean isChecked) {
        Promote pass = new Promote(function, isChecked);
        for (Block block : pass.graph.order()) {
            pass.survey(block);
        }
        for (Block block : pass.graph.order()) {
            pass.rewrite(block);
        }
        for (EntryRead read : pass.entryReads) {
            pass.replacements.put(
                    read.standIn(), read.place().reaching.atEntry(read.standIn().block()));
        }
        pass.replacements.applyTo(pass.graph.order());
        return Cleanup.run(function);
    }

    private @Nullable Target target(Value pointer) {
        if (pointer instanceof Address address && address.variable().space() == Space.PRIVATE) {
            return new Target(address.variable(), 0);
        }
        return pointer instanceof Instruction offset && offset.id() < targets.length ? targets[offset.id()] : null;
    }

    private void survey(Block block) {
        for (Instruction instruction : block.instructions()) {
            Target target = instruction.operandCount() == 0 ? null : target(instruction.operand(0));
            boolean understood = target != null && survey(instruction, target);
            for (int i = understood ? 1 : 0; i < instruction.operandCount(); i++) {
                pin(instruction.operand(i));
            }
        }
        for (Edge edge : block.terminator().edges()) {
            edge.arguments().forEach(this::pin);
        }
        Uses.deciding(block.terminator()).forEach(this::pin);
    }

    private boolean survey(Instruction instruction, Target target) {
        if (instruction.op() == Op.OFFSET && instruction.operand(1) instanceof Constant distance) {
            targets[instruction.id()] = new Target(target.variable(), target.offset() + distance.bits());
            return true;
        }
        if (!(instruction.detail() instanceof Detail.Access access)) {
            return instruction.op() == Op.UNSET;
        }
        boolean fits = target.offset() >= 0
                && target.offset() <= target.variable().size() - access.size()
                && !(isChecked && access.alignment() > target.variable().alignment());
        for (int i = 0; fits && i < access.count(); i++) {
            fits = claim(
                    target.variable(),
                    target.offset() + (long) i * access.element().size(),
                    access.element());
        }
        return fits;
    }

    private boolean claim(Variable variable, long offset, Element element) {
        NavigableMap<Long, Place> claimed = placesOf(variable);
        Map.Entry<Long, Place> before = claimed.lowerEntry(offset + element.size());
        if (before == null || before.getKey() + before.getValue().element.size() <= offset) {
            claimed.put(offset, new Place(graph, element));
            return true;
        }
        return before.getKey() == offset && before.getValue().element.size() == element.size();
    }

    private NavigableMap<Long, Place> placesOf(Variable variable) {
        return places.computeIfAbsent(variable, _ -> new TreeMap<>());
    }

    private void pin(Value value) {
        Target target = value.type() == Type.POINTER ? target(value) : null;
        if (target != null) {
            pinned.add(target.variable());
        }
    }

    private void rewrite(Block block) {
        List<Instruction> old = new ArrayList<>(block.instructions());
        block.instructions().clear();
        Builder builder = new Builder(block);
        for (Instruction instruction : old) {
            Value first = instruction.operandCount() == 0 ? Constant.NULL : instruction.operand(0);
            Target target = target(first);
            List<Value> tuple = instruction.op() == Op.PART ? tuples.get(first) : null;
            builder.at(instruction.location());
            if (tuple != null) {
                replacements.put(instruction, tuple.get(((Detail.Index) instruction.detail()).value()));
            } else if (target == null || pinned.contains(target.variable())) {
                block.adopt(instruction);
            } else if (instruction.op() == Op.UNSET) {
                placesOf(target.variable())
                        .forEach((offset, place) ->
                                assign(block, place, new Undefined(place.element.type(), target.variable(), offset)));
            } else if (instruction.detail() instanceof Detail.Access access) {
                rewriteAccess(builder, instruction, access, target);
            }
        }
    }

    private void rewriteAccess(Builder builder, Instruction instruction, Detail.Access access, Target target) {
        List<Value> loaded = new ArrayList<>();
        Element element = access.element();
        for (int i = 0; i < access.count(); i++) {
            Place place = Objects.requireNonNull(
                    placesOf(target.variable()).get(target.offset() + (long) i * element.size()));
            if (instruction.op() == Op.STORE) {
                assign(builder.block(), place, reinterpret(builder, instruction.operand(1 + i), place.element));
            } else {
                Value held = read(builder.block(), place);
                loaded.add(element == place.element ? held : reinterpret(builder, held, element));
            }
        }
        if (instruction.type() == Type.TUPLE) {
            tuples.put(instruction, loaded);
        } else if (instruction.op() == Op.LOAD) {
            replacements.put(instruction, loaded.getFirst());
        }
    }

    private static void assign(Block block, Place place, Value value) {
        place.assignedIn = block;
        place.current = value;
        place.reaching.assign(block, value);
    }

    private Value read(Block block, Place place) {
        if (place.assignedIn != block) {
            Instruction standIn = block.append(Op.RESTORE, place.element.type(), Detail.NONE, Location.NONE);
            entryReads.add(new EntryRead(standIn, place));
            place.assignedIn = block;
            place.current = standIn;
        }
        return place.current;
    }

    private static Value reinterpret(Builder builder, Value value, Element element) {
        Type wanted = element.type();
        if (value.type() == wanted) {
            return builder.wrap(element, value);
        }
        if (value.type() == Type.POINTER) {
            return reinterpret(builder, builder.convert(Op.POINTER_TO_INT, Type.I64, value), element);
        }
        return wanted == Type.POINTER
                ? builder.convert(Op.INT_TO_POINTER, wanted, reinterpret(builder, value, Element.I64))
                : builder.convert(Op.BITCAST, wanted, value);
    }
}
