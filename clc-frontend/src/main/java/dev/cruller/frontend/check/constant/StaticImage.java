package dev.cruller.frontend.check.constant;

import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Initialization;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.typed.StaticData;
import dev.cruller.frontend.types.NumericType;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Turns an initialiser of constants into bytes. */
public final class StaticImage {
    /** How far into an object its explicit initial values may reach. */
    public static final int MAX_BYTES = 256 << 20;

    private final NavigableMap<Long, StaticData.Pointer> pointers = new TreeMap<>();
    private byte[] bytes = new byte[0];
    private int length;

    /** Adds one write. Returns false if its value is no constant. It must end within {@link #MAX_BYTES}. */
    public boolean add(long base, Initialization.Write write) {
        long offset = base + write.offset();
        long end = offset + write.type().size();
        if (!pointers.isEmpty()) {
            pointers.subMap(offset, end).clear();
        }
        Arrays.fill(bytes, (int) Math.min(offset, length), (int) Math.min(end, length), (byte) 0);
        Expr value = write.value();
        if (value == null) {
            return true;
        }
        reserve((int) end);
        return value.type().isAggregate() ? putAggregate(offset, value) : putScalars(offset, value);
    }

    private void reserve(int end) {
        if (end > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(end, Math.min(2 * bytes.length, MAX_BYTES)));
        }
        length = Math.max(length, end);
    }

    private boolean putScalars(long offset, Expr value) {
        if (value instanceof Expr.Reinterpret cast) {
            return putScalars(offset, cast.operand());
        }
        if (value instanceof Expr.Compose compose) {
            long next = offset;
            for (Expr part : compose.parts()) {
                if (!putScalars(next, part)) {
                    return false;
                }
                next += ((NumericType) part.type()).width()
                        * compose.type().component().size();
            }
            return true;
        }
        List<Expr.Literal> components = ConstantEvaluator.components(value);
        if (!components.isEmpty()) {
            ConstantEvaluator.encode(components, bytes, (int) offset);
            return true;
        }
        ConstantEvaluator.StaticAddress address = ConstantEvaluator.address(value);
        if (address == null) {
            return value instanceof Expr.Load load && copy(offset, load.place());
        }
        pointers.put(offset, new StaticData.Pointer(offset, address.symbol(), address.offset()));
        return true;
    }

    private boolean putAggregate(long offset, Expr value) {
        if (!(value instanceof Expr.Load load)) {
            return false;
        }
        if (!(load.place() instanceof Place.CompoundLiteral literal)) {
            return copy(offset, load.place());
        }
        for (Initialization.Write write : literal.initializer().writes()) {
            if (!add(offset, write)) {
                return false;
            }
        }
        return true;
    }

    private boolean copy(long offset, Place place) {
        ConstantEvaluator.StaticAddress source = ConstantEvaluator.address(place);
        StaticData data = source == null ? null : ConstantEvaluator.contents(source, place.type());
        if (source == null || data == null) {
            return false;
        }
        long size = place.type().size();
        long count = Math.min(size, data.bytes().length - source.offset());
        if (count > 0) {
            System.arraycopy(data.bytes(), (int) source.offset(), bytes, (int) offset, (int) count);
        }
        for (StaticData.Pointer pointer : data.pointers()) {
            long inside = pointer.offset() - source.offset();
            if (inside >= 0 && inside < size) {
                pointers.put(
                        offset + inside, new StaticData.Pointer(offset + inside, pointer.target(), pointer.addend()));
            }
        }
        return true;
    }

    public StaticData finish() {
        return new StaticData(Arrays.copyOf(bytes, length), List.copyOf(pointers.values()));
    }
}
