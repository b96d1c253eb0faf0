package dev.cruller.frontend.check.declaration;

import dev.cruller.frontend.ast.Designator;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Initializer;
import dev.cruller.frontend.check.constant.ConstantEvaluator;
import dev.cruller.frontend.check.constant.StaticImage;
import dev.cruller.frontend.check.expression.Conversions;
import dev.cruller.frontend.check.expression.ExpressionChecker;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Initialization;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.typed.StaticData;
import dev.cruller.frontend.typed.Term;
import dev.cruller.frontend.types.ArrayType;
import dev.cruller.frontend.types.AtomicType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.StructType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks the initialiser of one object, with its designators and left-out braces, and flattens it to writes. */
final class Initializers {
    /** A private object with more writes than this is copied from a constant, if they are all constants. */
    private static final int MAX_INLINE_WRITES = 64;

    private static final int MAX_WRITES = 4_000_000;

    private final UnitContext context;
    private final List<Initialization.Write> writes = new ArrayList<>();
    private final List<Location> locations = new ArrayList<>();
    /** The member that holds the value, by a union's type and offset. */
    private final Map<List<Object>, Long> activeMembers = new HashMap<>();
    /** The end of the furthest write. */
    private long reach;
    /** Whether the writes so far follow each other with no gap. */
    private boolean isDense = true;

    /** An aggregate that is being filled, and the index of the part that comes next. */
    private static final class Cursor {
        final CType type;
        final long offset;
        long index;

        Cursor(CType type, long offset) {
            this.type = type;
            this.offset = offset;
        }

        boolean isExhausted() {
            return type instanceof ArrayType array
                    ? array.isComplete() && index >= array.length()
                    : index >= ((StructType) type).members().size();
        }

        CType partType() {
            return type instanceof ArrayType array
                    ? array.element()
                    : member().type().type();
        }

        long partOffset() {
            return offset
                    + (type instanceof ArrayType array ? index * array.element().size() : member().offset());
        }

        private StructType.Member member() {
            return ((StructType) type).members().get((int) index);
        }

        boolean isUnion() {
            return type instanceof StructType struct && struct.isUnion();
        }

        void advance() {
            index = isUnion() ? Long.MAX_VALUE : index + 1;
        }
    }

    /** A range designator: its value also goes to the elements before the last. */
    private record Repetition(long extraCopies, long stride, Location location) {}

    Initializers(UnitContext context) {
        this.context = context;
    }

    /** Gives an array of unknown length its length, and a static object its data. */
    Initialization initialize(ObjectSymbol symbol, Initializer source) {
        CType type = symbol.type().type();
        if (!(type instanceof ArrayType)) {
            context.requireObjectType(type, symbol.location());
        }
        long length = source instanceof Initializer.Braced braced
                ? braced(type, 0, braced)
                : whole(type, 0, (Expression) source, context.expressions().term((Expression) source));
        if (type instanceof ArrayType array && !array.isComplete()) {
            symbol.complete(context.types().arrayOf(array.element(), length, symbol.location()));
        }
        return finish(symbol);
    }

    /** Initialises an object with a value of its type. */
    Initialization initialize(ObjectSymbol symbol, Expr value, Location location) {
        write(0, value.type(), value, location);
        return finish(symbol);
    }

    private Initialization finish(ObjectSymbol symbol) {
        CType type = symbol.type().type();
        Expr only =
                writes.size() == 1 && !type.isAggregate() ? writes.getFirst().value() : null;
        Expr known =
                only != null && ConstantEvaluator.isReadOnly(symbol.type()) ? ConstantEvaluator.simplify(only) : null;
        if (known != null && known.type().equals(type)) {
            symbol.setConstantValue(known);
        }
        if (symbol.isStatic()) {
            symbol.setData(requireImage());
            return new Initialization(List.of());
        }
        StaticImage image = new StaticImage();
        boolean isTable = type instanceof ArrayType && ConstantEvaluator.isReadOnly(symbol.type());
        if ((isTable || writes.size() > MAX_INLINE_WRITES)
                && type.size() <= StaticImage.MAX_BYTES
                && fill(image) == writes.size()) {
            ObjectSymbol original = new ObjectSymbol(
                    symbol.name(), symbol.type().withSpace(Space.CONSTANT), Linkage.INTERNAL, symbol.location());
            original.setData(image.finish());
            if (isTable) {
                symbol.setOriginal(original);
            }
            return Initialization.of(new Expr.Load(new Place.Named(original, symbol.location())));
        }
        if (!isDense || reach < type.size()) {
            writes.addFirst(new Initialization.Write(0, type, null));
        }
        return new Initialization(writes);
    }

    private StaticData requireImage() {
        if (reach > StaticImage.MAX_BYTES) {
            throw context.failure(
                    locations.getFirst(), "an initializer may cover " + StaticImage.MAX_BYTES + " bytes at most");
        }
        StaticImage image = new StaticImage();
        int done = fill(image);
        if (done < writes.size()) {
            throw context.failure(locations.get(done), "the initializer is not a compile-time constant");
        }
        return image.finish();
    }

    /** Returns the number of writes before the first that is no constant. */
    private int fill(StaticImage image) {
        int done = 0;
        while (done < writes.size() && image.add(0, writes.get(done))) {
            done++;
        }
        return done;
    }

    private void write(long offset, CType type, @Nullable Expr value, Location location) {
        if (writes.size() >= MAX_WRITES) {
            throw context.failure(location, "an initializer may have " + MAX_WRITES + " elements at most");
        }
        writes.add(new Initialization.Write(offset, type, value));
        locations.add(location);
        isDense &= offset == reach;
        reach = Math.max(reach, offset + type.size());
    }

    /** Forgets what earlier entries put into a part. */
    private void reset(CType type, long offset, Location location) {
        if (offset < reach) {
            write(offset, type, null, location);
        }
    }

    /** Initialises a part from one expression. Returns its number of elements if it is an array. */
    private long whole(CType type, long offset, Expression source, Term term) {
        Location location = source.location();
        if (type instanceof ArrayType array) {
            if (!fillsArray(array, source, term)) {
                throw context.failure(location, "an array's initializer must be a list in braces or a string");
            }
            return copyArray(array, offset, (Place) term, location);
        }
        CType stored = type instanceof AtomicType atomic ? atomic.value() : type;
        Expr value =
                context.conversions().assign(context.conversions().value(term), stored, "in initialization", location);
        write(offset, stored, value, location);
        return 0;
    }

    private static boolean fillsArray(ArrayType array, Expression source, Term term) {
        if (term instanceof Place.CompoundLiteral) {
            return Conversions.areCompatible(array, term.type());
        }
        return (array.element() == ScalarType.CHAR || array.element() == ScalarType.UCHAR)
                && ExpressionChecker.withoutParentheses(source) instanceof Expression.StringLiteral;
    }

    private long copyArray(ArrayType target, long offset, Place source, Location location) {
        if (!target.isComplete() && offset > 0) {
            throw context.failure(location, "a flexible array member cannot be initialized");
        }
        long available = ((ArrayType) source.type()).length();
        long length = target.isComplete() ? Math.min(target.length(), available) : available;
        if (length < available - 1) {
            context.warning(location, "the string is too long for '" + target + "'");
        }
        reset(target, offset, location);
        ArrayType copied = new ArrayType(target.element(), length);
        Place part = new Place.Member(source, "", 0, source.qualified().withType(copied), location);
        write(offset, copied, new Expr.Load(part), location);
        return length;
    }

    /** Initialises a part from a list. Returns its number of elements if it is an array. */
    private long braced(CType type, long offset, Initializer.Braced list) {
        reset(type, offset, list.location());
        if (!type.isAggregate()) {
            bracedValue(type, offset, list);
            return 0;
        }
        List<Initializer.Entry> entries = list.entries();
        if (type instanceof ArrayType array
                && entries.size() == 1
                && entries.getFirst().designators().isEmpty()
                && entries.getFirst().value() instanceof Expression.StringLiteral text
                && array.element().isInteger()) {
            return whole(type, offset, text, context.expressions().term(text));
        }
        Cursor root = new Cursor(type, offset);
        List<Cursor> path = new ArrayList<>(List.of(root));
        long length = 0;
        for (Initializer.Entry entry : entries) {
            List<Repetition> repetitions = designate(path, entry.designators());
            if (root.isExhausted()) {
                context.warning(entry.value().location(), "excess elements in the initializer of '" + type + "'");
                continue;
            }
            length = Math.max(length, root.index + 1);
            int first = writes.size();
            place(path, entry.value());
            repeat(first, repetitions);
            path.getLast().advance();
            while (path.size() > 1 && path.getLast().isExhausted()) {
                path.removeLast();
                path.getLast().advance();
            }
        }
        return length;
    }

    private void bracedValue(CType type, long offset, Initializer.Braced list) {
        List<Expr> parts = new ArrayList<>();
        for (Initializer.Entry entry : list.entries()) {
            if (!entry.designators().isEmpty()) {
                throw context.failure(
                        entry.designators().getFirst().location(), "'" + type + "' has no parts to designate");
            }
            if (type instanceof VectorType) {
                collectComponents(entry.value(), parts);
            }
        }
        if (list.entries().isEmpty()) {
            return;
        }
        if (type instanceof VectorType vector) {
            write(
                    offset,
                    type,
                    context.expressions().literals().compose(parts, vector, list.location()),
                    list.location());
            return;
        }
        place(
                new ArrayList<>(List.of(new Cursor(new ArrayType(type, 1), offset))),
                list.entries().getFirst().value());
        if (list.entries().size() > 1) {
            context.warning(
                    list.entries().get(1).value().location(), "excess elements in the initializer of '" + type + "'");
        }
    }

    private void collectComponents(Initializer source, List<Expr> parts) {
        if (source instanceof Initializer.Braced nested) {
            for (Initializer.Entry entry : nested.entries()) {
                collectComponents(entry.value(), parts);
            }
        } else {
            parts.add(context.expressions().value((Expression) source));
        }
    }

    /** Puts a value where the path points, going down into aggregates whose braces are left out. */
    private void place(List<Cursor> path, Initializer value) {
        Location location = value.location();
        Term term = value instanceof Expression source ? context.expressions().term(source) : null;
        while (true) {
            Cursor cursor = path.getLast();
            if (cursor.isExhausted()) {
                throw context.failure(location, "the empty '" + cursor.type + "' needs braces of its own");
            }
            activate(cursor, location);
            CType type = cursor.partType();
            if (!type.isComplete()) {
                throw context.failure(location, "a flexible array member cannot be initialized");
            }
            if (term == null) {
                braced(type, cursor.partOffset(), (Initializer.Braced) value);
                return;
            }
            Expression source = (Expression) value;
            if (type instanceof ArrayType array
                    ? fillsArray(array, source, term)
                    : !type.isAggregate() || type.equals(term.type())) {
                whole(type, cursor.partOffset(), source, term);
                return;
            }
            path.add(new Cursor(type, cursor.partOffset()));
        }
    }

    /** A union holds only the member that was named last. */
    private void activate(Cursor cursor, Location location) {
        if (cursor.isUnion()) {
            Long previous = activeMembers.put(List.of(cursor.type, cursor.offset), cursor.index);
            if (previous != null && previous != cursor.index) {
                reset(cursor.type, cursor.offset, location);
            }
        }
    }

    /** Points the path at the designated part, if there is one. */
    private List<Repetition> designate(List<Cursor> path, List<Designator> designators) {
        if (designators.isEmpty()) {
            return List.of();
        }
        path.subList(1, path.size()).clear();
        List<Repetition> repetitions = new ArrayList<>();
        for (int i = 0; i < designators.size(); i++) {
            Designator designator = designators.get(i);
            if (i > 0) {
                descend(path, designator.location());
            }
            if (designator instanceof Designator.Member member) {
                designateMember(path, member);
            } else {
                repetitions.add(designateElements(path.getLast(), (Designator.Index) designator));
            }
        }
        return repetitions;
    }

    private void descend(List<Cursor> path, Location location) {
        Cursor cursor = path.getLast();
        if (!cursor.partType().isComplete()) {
            throw context.failure(location, "a flexible array member cannot be initialized");
        }
        activate(cursor, location);
        path.add(new Cursor(cursor.partType(), cursor.partOffset()));
    }

    private void designateMember(List<Cursor> path, Designator.Member designator) {
        Cursor cursor = path.getLast();
        StructType.Member member =
                context.expressions().accesses().find(cursor.type, designator.name(), designator.location());
        cursor.index = member.index();
        if (member.name().isEmpty()) {
            descend(path, designator.location());
            designateMember(path, designator);
        }
    }

    private Repetition designateElements(Cursor cursor, Designator.Index designator) {
        Location location = designator.location();
        if (!(cursor.type instanceof ArrayType array)) {
            throw context.failure(location, "an array designator cannot initialize '" + cursor.type + "'");
        }
        long first = context.expressions()
                .integerConstant(designator.first(), "an array designator")
                .value();
        Expression end = designator.last();
        long last = end == null
                ? first
                : context.expressions()
                        .integerConstant(end, "an array designator")
                        .value();
        long limit = array.isComplete()
                ? array.length()
                : TypeResolver.MAX_SIZE / Math.max(1, array.element().size());
        if (first < 0 || last < first || last >= limit) {
            throw context.failure(location, "the designator is outside '" + array + "'");
        }
        cursor.index = last;
        return new Repetition(last - first, array.element().size(), location);
    }

    private void repeat(int first, List<Repetition> repetitions) {
        for (Repetition repetition : repetitions) {
            List<Initialization.Write> original = List.copyOf(writes.subList(first, writes.size()));
            for (long copy = 1; copy <= repetition.extraCopies() && !original.isEmpty(); copy++) {
                for (Initialization.Write write : original) {
                    write(
                            write.offset() - copy * repetition.stride(),
                            write.type(),
                            write.value(),
                            repetition.location());
                }
            }
        }
    }
}
