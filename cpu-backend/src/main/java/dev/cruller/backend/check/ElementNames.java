package dev.cruller.backend.check;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.launch.Argument;
import dev.cruller.findings.FindingText;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.DataPart;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names the parts of one object as the source would: {@code tile[9][10]}, {@code bodies[3].mass} or a pixel. */
public final class ElementNames {
    private final String name;
    private final String description;
    private final @Nullable DataLayout layout;
    private final boolean isPointer;
    private final long start;
    private final @Nullable ImageGeometry image;

    /** A number past the table stands for an allocation that was found by its address. */
    public ElementNames(ObjectTable table, int number, long address, KernelSignature kernel, List<Argument> arguments) {
        Variable variable = number < table.size() ? table.get(number) : null;
        int index = variable == null ? -1 : table.parameterOf(variable);
        KernelParameter parameter = index < 0 ? null : kernel.parameters().get(index);
        Argument argument = index < 0 ? null : arguments.get(index);
        DataLayout declared = parameter != null ? parameter.layout() : variable == null ? null : variable.layout();
        name = variable == null ? "" : variable.name();
        description = kernel.isBlock() && parameter != null && parameter.space() != Space.LOCAL
                ? "the captured '" + name + "'"
                : table.describe(number, address);
        isPointer = parameter != null && parameter.kind() == KernelParameter.Kind.POINTER;
        boolean isPipe = parameter != null && parameter.kind() == KernelParameter.Kind.PIPE;
        layout = declared == null || declared.size() == 0 || isPipe || name.isEmpty() ? null : declared;
        start = argument instanceof Argument.Memory pointer ? pointer.offset() : 0;
        image = parameter != null && argument instanceof Argument.Image texels
                ? new ImageGeometry(parameter.kind(), texels)
                : null;
    }

    /** The whole object, such as "argument 1 'bins'". */
    public String whole() {
        return description;
    }

    @Nullable
    ImageGeometry image() {
        return image;
    }

    /** The size of the object, in elements too if it has any. */
    public String size(long bytes) {
        DataLayout element = isPointer ? layout : layout instanceof DataLayout.Array array ? array.element() : null;
        String inBytes = FindingText.counted(bytes, "byte");
        return element == null || start != 0
                ? inBytes
                : FindingText.counted(bytes / element.size(), element instanceof DataLayout.Array ? "row" : "element")
                        + " (" + inBytes + ")";
    }

    /** The smallest part that holds a byte. */
    public String at(long offset) {
        if (image != null) {
            return image.pixelAt(offset) + " of " + description;
        }
        List<DataPart> parts = partsAround(offset, 1);
        return parts.isEmpty()
                ? "offset " + offset + " of " + description
                : parts.getLast().path();
    }

    /** The part that an access covers. One through a pointer of another type is given by its size and its start. */
    public String covering(long offset, long size) {
        for (DataPart part : partsAround(offset, size)) {
            if (part.isCoveredBy(size)) {
                return part.path();
            }
        }
        List<DataPart> parts = partsAround(offset, 1);
        long skew = parts.isEmpty() ? 0 : parts.getLast().offset();
        return FindingText.counted(size, "byte") + " at " + (skew == 0 ? "" : "byte " + skew + " of ") + at(offset);
    }

    /** The array or vector of this shape that starts at an offset; null if the declared type has none there. */
    @Nullable
    String array(long offset, long length, long stride) {
        for (DataPart part : partsAround(offset, length * stride)) {
            boolean fits = part.layout() instanceof DataLayout.Array array
                    ? array.length() == length && array.element().size() == stride
                    : part.layout() instanceof DataLayout.Vector vector && vector.width() == length;
            if (fits && part.offset() == 0) {
                return part.path();
            }
        }
        return null;
    }

    /** The parts that hold all of some bytes, outermost first. The outermost index may lie outside the object. */
    private List<DataPart> partsAround(long offset, long size) {
        List<DataPart> parts = new ArrayList<>();
        for (DataPart part = outermost(offset - start);
                part != null
                        && part.offset() >= 0
                        && part.offset() <= part.layout().size() - size;
                part = part.inner(size)) {
            parts.add(part);
        }
        return parts;
    }

    private @Nullable DataPart outermost(long offset) {
        if (layout == null) {
            return null;
        }
        if (isPointer
                && layout instanceof DataLayout.Struct header
                && !header.fields().isEmpty()) {
            DataLayout.Field last = header.fields().getLast();
            if (last.layout() instanceof DataLayout.Array rest && rest.length() == 0 && offset >= last.offset()) {
                return DataPart.element(name + "->" + last.name(), rest.element(), offset - last.offset());
            }
        }
        if (isPointer) {
            return DataPart.element(name, layout, offset);
        }
        return layout instanceof DataLayout.Array array
                ? DataPart.element(name, array.element(), offset)
                : new DataPart(name, layout, offset);
    }
}
