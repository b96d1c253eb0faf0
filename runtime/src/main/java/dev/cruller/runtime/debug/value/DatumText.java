package dev.cruller.runtime.debug.value;

import dev.cruller.ir.DataLayout;
import java.util.ArrayList;
import java.util.List;

/** Writes one value for people to read. */
final class DatumText {
    private static final String UNSET = "<unset>";
    private static final int MOST_SHOWN = 200;

    /** Equal elements in a row are shown as one from this many on. */
    private static final int LEAST_REPEATS = 10;

    private static final int MOST_READ = 1 << 14;

    private final boolean inHex;
    private int shown;
    private int read;

    DatumText(boolean inHex) {
        this.inHex = inHex;
    }

    String of(Datum datum) {
        return switch (datum.layout()) {
            case DataLayout.Scalar _, DataLayout.Pointer _ -> scalar(datum);
            case DataLayout.Vector _ -> parts(datum, "(", ")");
            case DataLayout.Array _, DataLayout.Struct _ -> parts(datum, "{", "}");
        };
    }

    private String parts(Datum whole, String open, String close) {
        List<String> texts = new ArrayList<>();
        long count = whole.partCount();
        long index = 0;
        boolean allUnset = count > 0;
        while (index < count && shown < MOST_SHOWN && read < MOST_READ) {
            String text = of(whole.part(index));
            long repeats = whole.isIndexed() ? repeats(whole, index, text) : 1;
            allUnset &= text.equals(UNSET);
            String label = whole.layout() instanceof DataLayout.Struct
                    ? whole.selector(index).substring(1) + " = "
                    : "";
            texts.add(label + text + (repeats > 1 ? " <repeats " + repeats + " times>" : ""));
            index += repeats;
        }
        if (index < count) {
            texts.add("...");
        }
        return allUnset && index == count ? UNSET : open + String.join(", ", texts) + close;
    }

    private long repeats(Datum array, long first, String text) {
        long end = first + 1;
        while (end < array.partCount() && read < MOST_READ) {
            DatumText other = new DatumText(inHex);
            boolean isEqual = other.of(array.part(end)).equals(text) && !text.contains("...");
            read += other.read;
            if (!isEqual) {
                break;
            }
            end++;
        }
        return end - first < LEAST_REPEATS ? 1 : end - first;
    }

    private String scalar(Datum datum) {
        shown++;
        read++;
        MemoryView.Word word = datum.word();
        long all = -1L >>> (Long.SIZE - Byte.SIZE * datum.layout().size());
        long unset = word.unset() & all;
        if (unset == all) {
            return UNSET;
        }
        if (unset != 0) {
            return hex(word.bits() & all & ~unset) + " <bits " + hex(unset) + " unset>";
        }
        return inHex ? hex(word.bits() & all) : number(datum, word.bits());
    }

    private static String number(Datum datum, long bits) {
        if (!(datum.layout() instanceof DataLayout.Scalar scalar)) {
            return pointer(datum, bits);
        }
        return switch (scalar) {
            case CHAR, UCHAR, SHORT, USHORT, INT, LONG -> Long.toString(bits);
            case UINT -> Integer.toUnsignedString((int) bits);
            case ULONG -> Long.toUnsignedString(bits);
            case HALF -> real(Float.toString(Float.float16ToFloat((short) bits)));
            case FLOAT -> real(Float.toString(Float.intBitsToFloat((int) bits)));
            case DOUBLE -> real(Double.toString(Double.longBitsToDouble(bits)));
            case ADDRESS -> pointer(datum, bits);
        };
    }

    private static String real(String java) {
        return java.replaceFirst("\\.0(?=E|$)", "").replace('E', 'e');
    }

    /** An address changes from run to run, and says less than a name. */
    private static String pointer(Datum datum, long address) {
        if (!(datum.view().areas().find(address, 1) instanceof MemoryArea area)
                || area.name().isEmpty()) {
            return address == 0 ? "NULL" : hex(address);
        }
        long size = datum.layout() instanceof DataLayout.Pointer pointer
                        && pointer.target() instanceof DataLayout target
                        && target.size() > 0
                ? target.size()
                : area.layout().size();
        return "&" + area.piece(address, Math.max(size, 1)).name().replaceFirst("@\\d+$", "");
    }

    private static String hex(long bits) {
        return "0x" + Long.toHexString(bits);
    }
}
