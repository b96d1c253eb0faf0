package dev.cruller.frontend.lower;

import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Location;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Value;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Initialization;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.VectorType;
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

    Storage storage(Place place) {
        if (place instanceof Place.Components components) {
            Place vector = components.vector();
            return new Storage.Swizzled(
                    reference(vector), (VectorType) vector.type(), components.indices(), place.location());
        }
        return new Storage.Whole(reference(place), place.type(), place.location());
    }

    Reference reference(Place place) {
        return switch (place) {
            case Place.Named named -> {
                tables.markUsed(named.symbol());
                yield out.reference(named.symbol());
            }
            case Place.Target target -> Reference.to(expressions.scalar(target.pointer()), target.qualified());
            case Place.Member member ->
                Reference.to(out.offset(reference(member.owner()).pointer(), member.offset()), member.qualified());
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
            return reference(Tables.forReading(load.place()));
        }
        if (value instanceof Expr.Assign assign) {
            Reference source = aggregate(assign.value());
            Reference target = reference(assign.place());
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
