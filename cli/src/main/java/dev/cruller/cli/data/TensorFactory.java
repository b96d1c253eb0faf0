package dev.cruller.cli.data;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;

/** Makes tensors, from the text that describes them on the command line. */
public final class TensorFactory {
    /** Keeps exact arithmetic on the ends of a range quick. */
    private static final int MAX_EXPONENT = 400;

    private final Arena arena;
    private final long maxBytes;
    private final List<Long> defaultShape;

    /** A tensor whose size is not given gets the default shape. */
    public TensorFactory(Arena arena, long maxBytes, List<Long> defaultShape) {
        this.arena = arena;
        this.maxBytes = maxBytes;
        this.defaultShape = List.copyOf(defaultShape);
    }

    public List<Long> defaultShape() {
        return defaultShape;
    }

    public Tensor zeros(Layout layout, List<Long> shape) {
        long length = Sizes.product(shape);
        if (length > maxBytes / layout.size()) {
            throw new InputException(
                    Sizes.spell(shape) + " elements take more than the " + maxBytes + " bytes that a buffer may have");
        }
        try {
            return new Tensor(layout, shape, arena.allocate(length * layout.size(), Long.BYTES));
        } catch (OutOfMemoryError e) {
            throw new InputException("there is not enough memory for " + Sizes.spell(shape) + " elements");
        }
    }

    /** One element, from a file, from all its numbers, or from one that stands for each. */
    public Tensor single(Layout layout, String text) {
        Tensor tensor = text.startsWith("@")
                ? TensorFiles.load(text.substring(1), layout, this)
                : list(layout, text.contains(",") ? text : String.join(",", Collections.nCopies(layout.width(), text)));
        if (tensor.length() != 1) {
            throw new InputException("it takes " + numbers(layout.width()) + ", not " + tensor.scalarCount());
        }
        return tensor;
    }

    /** The content of a buffer. */
    public Tensor parse(Layout layout, String text) {
        if (text.startsWith("@")) {
            return TensorFiles.load(text.substring(1), layout, this);
        }
        if (text.startsWith("raw:@")) {
            return TensorFiles.loadRaw(text.substring("raw:@".length()), layout, this);
        }
        List<String> words = List.of(text.split(":", -1));
        List<String> operands = words.subList(1, words.size());
        String form = words.getFirst();
        if (form.equals("zeros") && operands.size() <= 1) {
            return zeros(layout, shape(operands));
        }
        if (form.equals("fill") && !operands.isEmpty() && operands.size() <= 2) {
            return filled(single(layout, operands.getFirst()), shape(operands.subList(1, operands.size())));
        }
        if (form.equals("range") && operands.size() <= 3) {
            return range(layout, operands);
        }
        if (operands.isEmpty() && text.matches("(?is)[\\s(\\[]*([-+.0-9]+(?!/)|nan\\b|inf(inity)?\\b)[^/]*")) {
            return list(layout, text);
        }
        throw new InputException("it takes numbers such as 1,2,3, zeros[:SIZE], fill:VALUE[:SIZE], "
                + "range[:[START:]STOP[:STEP]], @FILE or null, not '" + text + "'");
    }

    Arena arena() {
        return arena;
    }

    /** The shape of elements that numbers in this shape make. */
    static List<Long> elementShape(Layout layout, List<Long> scalarShape) {
        long count = Sizes.product(scalarShape);
        if (count % layout.width() != 0) {
            throw new InputException("each element has " + numbers(layout.width()) + ", but there "
                    + (count == 1 ? "is " : "are ") + count + " in all");
        }
        if (layout.width() == 1) {
            return scalarShape;
        }
        boolean lastIsElement = scalarShape.size() > 1 && scalarShape.getLast() == layout.width();
        return lastIsElement ? scalarShape.subList(0, scalarShape.size() - 1) : List.of(count / layout.width());
    }

    private List<Long> shape(List<String> operand) {
        return operand.isEmpty()
                ? defaultShape
                : Sizes.parse("the size", operand.getFirst()).reversed();
    }

    /** Brackets are skipped, so that what was printed can be pasted back. */
    private Tensor list(Layout layout, String text) {
        if (layout.overlaps()) {
            throw new InputException("the members of a union cannot all be set; give its bytes with @FILE");
        }
        String[] numbers = text.replaceAll("[\\[\\]()]", "").split(",", -1);
        Tensor tensor = zeros(layout, elementShape(layout, List.of((long) numbers.length)));
        for (int i = 0; i < numbers.length; i++) {
            tensor.set(i, tensor.type(i).parse(numbers[i]));
        }
        return tensor;
    }

    private Tensor filled(Tensor element, List<Long> shape) {
        Tensor tensor = zeros(element.layout(), shape);
        long size = element.layout().size();
        for (long offset = 0; offset < tensor.bytes().byteSize(); offset += size) {
            MemorySegment.copy(element.bytes(), 0, tensor.bytes(), offset, size);
        }
        return tensor;
    }

    private Tensor range(Layout layout, List<String> operands) {
        BigDecimal start = operands.size() < 2 ? BigDecimal.ZERO : decimal(operands.getFirst());
        BigDecimal step = operands.size() < 3 ? BigDecimal.ONE : decimal(operands.getLast());
        if (step.signum() == 0) {
            throw new InputException("the step of a range cannot be zero");
        }
        List<Long> shape = defaultShape;
        if (!operands.isEmpty()) {
            BigDecimal stop = decimal(operands.get(operands.size() == 1 ? 0 : 1));
            BigDecimal count = stop.subtract(start).divide(step, 0, RoundingMode.CEILING);
            if (count.signum() <= 0) {
                throw new InputException(
                        "the range from " + start + " to " + stop + " in steps of " + step + " is empty");
            }
            shape = elementShape(
                    layout,
                    List.of(count.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue()));
        }
        Tensor tensor = zeros(layout, shape);
        BigDecimal number = start;
        for (long i = 0; i < tensor.scalarCount(); i++, number = number.add(step)) {
            NumberType type = tensor.type(i);
            boolean whole = !type.isReal()
                    && (number.scale() <= 0 || number.stripTrailingZeros().scale() <= 0);
            tensor.set(i, whole ? type.fromInteger(number.toBigInteger()) : type.fromDouble(number.doubleValue()));
        }
        return tensor;
    }

    private static BigDecimal decimal(String text) {
        BigDecimal number;
        try {
            number = new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw new InputException("'" + text + "' is not a decimal number");
        }
        if (number.scale() > MAX_EXPONENT
                || number.scale() < -MAX_EXPONENT
                || Double.isInfinite(number.doubleValue())) {
            throw new InputException(text + " is outside the range of double");
        }
        return number;
    }

    private static String numbers(int count) {
        return count == 1 ? "one number" : count + " numbers";
    }
}
