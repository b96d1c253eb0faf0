package dev.cruller.runtime.debug.value;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.DataPart;
import dev.cruller.ir.Element;
import org.jspecify.annotations.Nullable;

/**
 * A typed value, which can be read until the launch moves on.
 *
 * @param name an expression for it
 */
public record Datum(String name, DataLayout layout, MemoryView view, long address) {
    /** As OpenCL C would spell it. */
    public String type() {
        return TypeSpelling.of(layout);
    }

    public String text() {
        return text(false);
    }

    public String text(boolean inHex) {
        return new DatumText(inHex).of(this);
    }

    /** Whether its parts are told apart by number, as those of an array are. */
    public boolean isIndexed() {
        return layout instanceof DataLayout.Array || layout instanceof DataLayout.Pointer;
    }

    /** The number of its members, components or elements. A pointer has those from its target to its object's end. */
    public long partCount() {
        return switch (layout) {
            case DataLayout.Scalar _ -> 0;
            case DataLayout.Vector vector -> vector.width();
            case DataLayout.Array array -> array.length();
            case DataLayout.Struct struct -> struct.fields().size();
            case DataLayout.Pointer pointer -> {
                MemoryView.Word word = word();
                yield word.unset() == 0
                                && pointer.target() instanceof DataLayout target
                                && view.areas().find(word.bits(), target.size()) instanceof MemoryArea area
                        ? (area.stride() - area.offsetOf(word.bits())) / target.size()
                        : 0;
            }
        };
    }

    /** What follows the whole's name in that of a part: {@code [3]} or {@code .mass}. */
    public String selector(long index) {
        return switch (layout) {
            case DataLayout.Vector vector -> DataPart.selector(vector.width(), (int) index);
            case DataLayout.Struct struct ->
                "." + struct.fields().get((int) index).name();
            default -> "[" + index + "]";
        };
    }

    public Datum part(long index) {
        String whole = (name.matches("[\\w.\\[\\]]*") ? name : "(" + name + ")") + selector(index);
        return switch (layout) {
            case DataLayout.Vector vector -> element(whole, vector.component(), address, index);
            case DataLayout.Array array -> element(whole, array.element(), address, index);
            case DataLayout.Pointer pointer
            when pointer.target() instanceof DataLayout target -> element(whole, target, word().bits(), index);
            case DataLayout.Struct struct -> {
                DataLayout.Field field = struct.fields().get((int) index);
                yield new Datum(whole, field.layout(), view, address + field.offset());
            }
            default -> throw new DebugException(name + " has no parts");
        };
    }

    private Datum element(String whole, DataLayout element, long first, long index) {
        return new Datum(whole, element, view, first + index * element.size());
    }

    /** The memory of the launch that it lies in; null if it was computed. */
    public @Nullable MemoryArea area() {
        return view.areas().find(address, layout.size());
    }

    /** The value of a scalar or a pointer. */
    public MemoryView.Word word() {
        if (layout instanceof DataLayout.Scalar || layout instanceof DataLayout.Pointer) {
            return view.read(address, layout instanceof DataLayout.Scalar scalar ? scalar.element() : Element.POINTER);
        }
        throw new DebugException(name + " is no number, but of type " + type());
    }
}
