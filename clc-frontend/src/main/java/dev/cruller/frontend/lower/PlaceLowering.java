package dev.cruller.frontend.lower;

import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Initialization;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.ir.Block;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers what lives in memory: places, aggregate values and initialisers. */
final class PlaceLowering {
    private final Emitter out;
    private final ExpressionLowering expressions;
    private final Aggregates aggregates;
    private final Tables tables = new Tables();

    PlaceLowering(Emitter out, ExpressionLowering expressions) {
        this.out = out;
        this.expressions = expressions;
        this.aggregates = new Aggregates(out);
    }

    AddressedPlace storage(Place place) {
        if (place instanceof Place.Components components) {
            Place vector = components.vector();
            return new AddressedPlace.Swizzled(
                    accessed(vector), (VectorType) vector.type(), components.indices(), place.location());
        }
        return new AddressedPlace.Whole(accessed(place), place.type(), place.location());
    }

    /** The address of a place that is about to be read or written, so that its subscripts must be in bounds. */
    Reference accessed(Place place) {
        if (place instanceof Place.Member member) {
            return member(accessed(member.owner()), member);
        }
        Subscript subscript = out.unit().isBuiltIn() ? null : Subscript.of(place);
        if (subscript == null) {
            return reference(place);
        }
        Value array = accessed(subscript.array()).pointer();
        Value index = expressions.scalar(subscript.offset().index());
        if (subscript.bounds(index) instanceof Detail.Bounds bounds) {
            out.locate(place.location());
            out.emit(Op.BOUND, Type.VOID, bounds, array, index);
        }
        return Reference.to(out.offset(array, index, subscript.offset().scale()), place.qualified());
    }

    private Reference member(Reference owner, Place.Member member) {
        return Reference.to(out.offset(owner.pointer(), member.offset()), member.qualified());
    }

    /** The address of a place, which may lie anywhere. */
    Reference reference(Place place) {
        return switch (place) {
            case Place.Named named -> {
                tables.markUsed(named.symbol());
                yield out.reference(named.symbol());
            }
            case Place.Target target -> Reference.to(expressions.scalar(target.pointer()), target.qualified());
            case Place.Member member -> member(reference(member.owner()), member);
            case Place.CompoundLiteral literal -> initialize(literal.symbol(), literal.initializer());
            case Place.Temporary temporary -> copyOf(temporary.value(), temporary.location());
            case Place.Components _ -> throw new IllegalArgumentException("components have no address");
        };
    }

    /** Puts a value in private memory of its own. */
    Reference copyOf(Expr value, Location location) {
        if (value instanceof Expr.Call && value.type().isAggregate()) {
            return aggregate(value);
        }
        out.locate(location);
        Reference copy = out.temporary(value.type());
        store(copy, value, location);
        return copy;
    }

    /** Where an aggregate value can be read until the next side effect. */
    Reference aggregate(Expr value) {
        if (value instanceof Expr.Load load) {
            return accessed(Tables.forReading(load.place()));
        }
        if (value instanceof Expr.Assign assign) {
            Reference source = aggregate(assign.value());
            Reference target = accessed(assign.place());
            copy(target, source, assign.type(), assign.place().location());
            return target;
        }
        if (value instanceof Expr.Sequence sequence) {
            expressions.run(sequence.first());
            return aggregate(sequence.result());
        }
        Reference result = out.temporary(value.type());
        if (value instanceof Expr.Conditional conditional) {
            choose(result, conditional);
        } else if (value instanceof Expr.BuiltInCall call) {
            expressions.call(call, List.of(result.pointer()));
        } else {
            expressions.call((Expr.Call) value, List.of(result.pointer()));
        }
        return result;
    }

    private void choose(Reference result, Expr.Conditional conditional) {
        Block ifTrue = out.newBlock();
        Block ifFalse = out.newBlock();
        Block join = out.newBlock();
        expressions.branch(conditional.condition(), ifTrue, ifFalse, conditional.location());
        out.moveTo(ifTrue);
        store(result, conditional.ifTrue(), conditional.location());
        out.fallInto(join);
        out.moveTo(ifFalse);
        store(result, conditional.ifFalse(), conditional.location());
        out.continueIn(join);
    }

    /** Evaluates a value of any type into memory. */
    void store(Reference target, Expr value, Location location) {
        if (value.type().isAggregate()) {
            copy(target, aggregate(value), value.type(), location);
        } else {
            List<Value> components = expressions.value(value);
            out.locate(location);
            out.write(target, value.type(), components);
        }
    }

    void copy(Reference target, Reference source, CType type, Location location) {
        out.locate(location);
        aggregates.copy(target, source, type);
    }

    void declare(ObjectSymbol symbol, @Nullable Initialization initializer) {
        out.locate(symbol.location());
        if (initializer == null) {
            out.emit(Op.UNSET, Type.VOID, Detail.NONE, out.reference(symbol).pointer());
        } else if (symbol.original() == null) {
            initialize(symbol, initializer);
        } else {
            out.continueIn(out.newBlock());
            tables.copiedIn(symbol, out.block());
            initialize(symbol, initializer);
            out.continueIn(out.newBlock());
        }
    }

    /** Ends the function. */
    void finish() {
        tables.dropUnusedCopies();
    }

    private Reference initialize(ObjectSymbol symbol, Initialization initializer) {
        Reference object = out.reference(symbol);
        for (Initialization.Write write : initializer.writes()) {
            out.locate(symbol.location());
            Reference target = out.offset(object, write.offset());
            Expr value = write.value();
            if (value == null) {
                aggregates.clear(target, write.type());
            } else {
                store(target, value, symbol.location());
            }
        }
        return object;
    }
}
