package dev.cruller.backend.emit.memory;

import dev.cruller.backend.emit.value.Parts;
import dev.cruller.backend.emit.value.Vectors;
import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Element;
import dev.cruller.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** Takes the narrow components of a record, such as a {@code uchar4}, out of 32-bit words, and puts them back. */
final class NarrowComponents {
    private final Vectors vectors;
    private final Code code;
    private final CheckedElements place;
    private final int bits;
    private final int perWord;

    NarrowComponents(Vectors vectors, Code code, CheckedElements place) {
        this.vectors = vectors;
        this.code = code;
        this.place = place;
        bits = place.element().size() * Byte.SIZE;
        perWord = Integer.SIZE / bits;
    }

    /** Whether the records, and the distance between them, are whole words of several components each. */
    boolean hold(int components, int stride) {
        return perWord > 1 && !place.isInCells() && components % perWord == 0 && stride % perWord == 0;
    }

    CheckedElements place() {
        return new CheckedElements(Element.I32, place.memory(), place.position());
    }

    /** The words that some elements take. */
    int count(int elements) {
        return elements / perWord;
    }

    /** From the parts of each word to the parts of each component. */
    List<List<Expr>> split(List<List<Expr>> words) {
        List<List<Expr>> components = new ArrayList<>();
        for (List<Expr> word : words) {
            for (int shift = 0; shift < Integer.SIZE; shift += bits) {
                Expr distance = Exprs.literal(shift);
                components.add(Parts.compute(
                        code,
                        word.size(),
                        part -> place.fromCells(
                                vectors, Type.I32, vectors.binary(LaneOp.LSHR, word.get(part), distance))));
            }
        }
        return components;
    }

    /** Undoes {@link #split}. */
    List<List<Expr>> join(List<List<Expr>> components) {
        List<List<Expr>> words = new ArrayList<>();
        for (int first = 0; first < components.size(); first += perWord) {
            List<List<Expr>> members = components.subList(first, first + perWord);
            words.add(Parts.compute(code, members.getFirst().size(), part -> join(members, part)));
        }
        return words;
    }

    private Expr join(List<List<Expr>> members, int part) {
        Expr low = vectors.constant(Constant.i32((1 << bits) - 1));
        Expr word = vectors.binary(LaneOp.AND, members.getFirst().get(part), low);
        for (int i = 1; i < perWord; i++) {
            Expr member = vectors.binary(LaneOp.AND, members.get(i).get(part), low);
            word = vectors.binary(LaneOp.OR, word, vectors.binary(LaneOp.LSHL, member, Exprs.literal(i * bits)));
        }
        return word;
    }
}
