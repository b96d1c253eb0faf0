package dev.cruller.backend.emit.memory;

import dev.cruller.backend.emit.value.EmitContext;
import dev.cruller.backend.emit.value.Mask;
import dev.cruller.backend.emit.value.Parts;
import dev.cruller.backend.emit.value.Shuffles;
import dev.cruller.backend.emit.value.Vectors;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves the elements of evenly spaced lanes as whole vectors, and shuffles them to or from their lanes. */
final class WholeVectors {
    private final EmitContext context;
    private final NarrowComponents words;
    private final Vectors vectors;
    private final Shuffles shuffles;
    private final Code code;
    private final CheckedElements place;
    private final Spacing spacing;
    private final int count;
    private final int step;
    private final Type type;
    private final int width;

    /** Takes the place of the first lane, and the distance between the components of one lane. */
    WholeVectors(EmitContext context, Code code, CheckedElements place, Spacing spacing, int count, int step) {
        this.context = context;
        this.vectors = context.vectors();
        this.shuffles = context.shuffles();
        this.code = code;
        this.place = place;
        this.spacing = spacing;
        this.count = count;
        this.step = step;
        type = place.element().type();
        width = vectors.width(type);
        words = new NarrowComponents(vectors, code, place);
    }

    /** Shifts are cheaper than widening narrow elements and shuffling them. */
    private WholeVectors inWords() {
        Spacing ofWords = new Spacing(words.count(spacing.stride()), spacing.basis());
        return new WholeVectors(context, code, words.place(), ofWords, words.count(count), step);
    }

    /** The parts of each component. */
    List<List<Expr>> load() {
        if (words.hold(count, spacing.stride())) {
            return words.split(inWords().load());
        }
        List<List<Expr>> parts = new ArrayList<>();
        for (int part = 0; part < vectors.parts(type); part++) {
            parts.add(spacing.stride() == 0 && part > 0 ? parts.getFirst() : load(part * width * spacing.stride()));
        }
        List<List<Expr>> components = new ArrayList<>();
        for (int c = 0; c < count; c++) {
            int component = c;
            components.add(Parts.compute(
                    code,
                    parts.size(),
                    i -> vectors.reinterpret(type, parts.get(i).get(component))));
        }
        return components;
    }

    private List<Expr> load(int first) {
        if (spacing.stride() == 0) {
            return Parts.compute(code, count, c -> vectors.broadcast(type, place.get(c)));
        }
        if (spacing.stride() == 1) {
            return Parts.compute(code, count, c -> place.load(vectors, type, first + c * step));
        }
        List<Expr> memory = Parts.compute(code, vectorCount(), v -> loadInts(first + start(v)));
        if (spacing.stride() == count) {
            return shuffles.unzip(code, type, memory);
        }
        return Parts.compute(
                code,
                count,
                c -> shuffles.pick(code, type, memory, lane -> {
                    int element = lane * spacing.stride() + c;
                    int v = (element - start(0)) / width;
                    return v * width + element - start(v);
                }));
    }

    private Expr loadInts(int index) {
        return vectors.reinterpret(Type.I32, place.load(vectors, place.integer(), index));
    }

    private int vectorCount() {
        return Math.ceilDiv(spacing.span(width, count), width);
    }

    /** Where a vector in memory starts. The last one is moved back, so that it reaches past no lane's elements. */
    private int start(int vector) {
        return spacing.lowest(width) + Math.min(vector * width, spacing.span(width, count) - width);
    }

    /**
     * Stores the parts of each component.
     *
     * @param blends whether to write back what the other elements held, where no other thread can see it
     */
    void store(List<List<Expr>> components, @Nullable Mask mask, boolean blends) {
        if (words.hold(count, spacing.stride())) {
            inWords().store(words.join(components), mask, blends);
            return;
        }
        for (int part = 0; part < vectors.parts(type); part++) {
            if (spacing.stride() != 1) {
                storeShuffled(components, part, mask, blends);
                continue;
            }
            for (int c = 0; c < count; c++) {
                Expr vector = components.get(c).get(part);
                int index = part * width + c * step;
                if (mask == null) {
                    code.add(place.store(vectors, index, vector));
                } else if (blends) {
                    Expr old = place.load(vectors, type, index);
                    code.add(place.store(vectors, index, vectors.blend(type, mask.partFor(type, part), vector, old)));
                } else {
                    Expr integers = vectors.reinterpret(place.integer(), vector);
                    code.add(ItemAccess.keepStoresApart(context.frame()));
                    code.add(vectors.storeMasked(place.memory(), place.at(index), integers, mask.partFor(type, part)));
                }
            }
        }
    }

    private void storeShuffled(List<List<Expr>> components, int part, @Nullable Mask mask, boolean blends) {
        List<Expr> ints = Parts.compute(
                code,
                count,
                c -> vectors.reinterpret(Type.I32, components.get(c).get(part)));
        List<Expr> memory = spacing.stride() == count
                ? shuffles.zip(code, type, ints)
                : Parts.compute(code, vectorCount(), v -> shuffles.pick(code, type, ints, i -> source(start(v) + i)));
        for (int v = 0; v < memory.size(); v++) {
            int start = start(v);
            int index = part * width * spacing.stride() + start;
            Expr vector = memory.get(v);
            if (mask != null || Math.abs(spacing.stride()) != count) {
                Expr written = shuffles.spread(
                        code,
                        type,
                        mask,
                        i -> source(start + i) == Shuffles.ANY
                                ? Shuffles.ANY
                                : part * width + source(start + i) % width);
                if (!blends) {
                    code.add(ItemAccess.keepStoresApart(context.frame()));
                    code.add(vectors.storeMasked(place.memory(), place.at(index), vector, written));
                    continue;
                }
                vector = vectors.blend(Type.I32, written, vector, loadInts(index));
            }
            code.add(place.store(vectors, index, vectors.reinterpret(place.integer(), vector)));
        }
    }

    /** Which lane of the components, all in a row, goes to an element in memory. */
    private int source(int element) {
        int apart = Math.abs(spacing.stride());
        int component = Math.floorMod(element, apart);
        return component < count ? component * width + (element - component) / spacing.stride() : Shuffles.ANY;
    }
}
