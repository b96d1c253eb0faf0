package dev.cruller.backend.emit.value;

import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rearranges the lanes of several vectors. All are vectors of ints, in which a 64-bit element takes two lanes. */
public final class Shuffles {
    /** Stands for an element whose value does not matter. */
    public static final int ANY = -1;

    /** A vector, with a bit for each of its lanes that is wanted, and for each lane of the result that they fill. */
    private record Blend(Expr vector, int given, int filled) {}

    private final Vectors vectors;
    private final FrameAccess frame;

    public Shuffles(Vectors vectors, FrameAccess frame) {
        this.vectors = vectors;
        this.frame = frame;
    }

    /** A vector whose element {@code i} is element {@code wanted(i)} of all the sources in a row. */
    public Expr pick(Code code, Type type, List<Expr> sources, IntUnaryOperator wanted) {
        int unit = type.isWide() ? 2 : 1;
        return pickInts(code, sources, lane -> {
            int element = wanted.applyAsInt(lane / unit);
            return element == ANY ? ANY : element * unit + lane % unit;
        });
    }

    private Expr pickInts(Code code, List<Expr> sources, IntUnaryOperator wanted) {
        int width = vectors.width(Type.I32);
        int[] from = new int[width];
        Arrays.setAll(from, wanted);
        int[] used = Arrays.stream(from)
                .filter(lane -> lane != ANY)
                .map(lane -> lane / width)
                .distinct()
                .toArray();
        Expr result = sources.get(used.length == 0 ? 0 : used[0]);
        int[] order = new int[width];
        Arrays.setAll(order, lane -> Math.max(from[lane], 0) % width);
        if (used.length <= 1) {
            return code.variable(vectors.select(frame.pattern(order), result));
        }
        if (!vectors.canShufflePairs()) {
            return blendAndShuffle(code, sources, from, used, frame.pattern(order));
        }
        // Each step takes in one more source, and leaves the lanes that are done where they are.
        for (int i = 1; i < used.length; i++) {
            for (int lane = 0; lane < width; lane++) {
                boolean due = from[lane] != ANY && from[lane] / width == used[i];
                order[lane] = due ? width + from[lane] % width : i == 1 ? order[lane] : lane;
            }
            result = code.variable(vectors.select(frame.pattern(order), result, sources.get(used[i])));
        }
        return result;
    }

    /** Sources that give different lanes are blended first, so that one shuffle serves them all. */
    private Expr blendAndShuffle(Code code, List<Expr> sources, int[] from, int[] used, Expr order) {
        int width = from.length;
        List<Blend> blends = new ArrayList<>();
        for (int source : used) {
            int given = 0;
            int filled = 0;
            for (int lane = 0; lane < width; lane++) {
                if (from[lane] != ANY && from[lane] / width == source) {
                    given |= 1 << (from[lane] % width);
                    filled |= 1 << lane;
                }
            }
            int free = 0;
            while (free < blends.size() && (blends.get(free).given() & given) != 0) {
                free++;
            }
            if (free == blends.size()) {
                blends.add(new Blend(sources.get(source), given, filled));
            } else {
                Blend old = blends.get(free);
                blends.set(
                        free,
                        new Blend(
                                blend(code, given, sources.get(source), old.vector()),
                                old.given() | given,
                                old.filled() | filled));
            }
        }
        Expr result = code.variable(vectors.select(order, blends.getFirst().vector()));
        for (Blend next : blends.subList(1, blends.size())) {
            result = blend(code, next.filled(), vectors.select(order, next.vector()), result);
        }
        return result;
    }

    private Expr blend(Code code, int lanes, Expr inThose, Expr elsewhere) {
        int[] mask = new int[vectors.width(Type.I32)];
        Arrays.setAll(mask, lane -> -(lanes >> lane & 1));
        return code.variable(
                vectors.blend(Type.I32, vectors.toMask(Type.I32, frame.pattern(mask)), inThose, elsewhere));
    }

    /** From vectors of records, each with as many components as there are vectors, to a vector for each component. */
    public List<Expr> unzip(Code code, Type type, List<Expr> records) {
        int count = records.size();
        if (count == 2 || count % 2 != 0) {
            return count == 1
                    ? records
                    : Parts.compute(code, count, c -> pick(code, type, records, lane -> lane * count + c));
        }
        List<List<Expr>> halves = List.of(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < count; i += 2) {
            List<Expr> pair = unzip(code, type, records.subList(i, i + 2));
            halves.get(0).add(pair.get(0));
            halves.get(1).add(pair.get(1));
        }
        List<Expr> even = unzip(code, type, halves.get(0));
        List<Expr> odd = unzip(code, type, halves.get(1));
        return Parts.compute(code, count, c -> (c % 2 == 0 ? even : odd).get(c / 2));
    }

    /** Undoes {@link #unzip}. */
    public List<Expr> zip(Code code, Type type, List<Expr> components) {
        int count = components.size();
        int width = vectors.width(type);
        if (count == 2 || count % 2 != 0) {
            return count == 1
                    ? components
                    : Parts.compute(
                            code,
                            count,
                            v -> pick(
                                    code,
                                    type,
                                    components,
                                    lane -> (v * width + lane) % count * width + (v * width + lane) / count));
        }
        List<Expr> even = zip(code, type, Parts.compute(code, count / 2, c -> components.get(2 * c)));
        List<Expr> odd = zip(code, type, Parts.compute(code, count / 2, c -> components.get(2 * c + 1)));
        List<Expr> records = new ArrayList<>();
        for (int i = 0; i < count / 2; i++) {
            records.addAll(zip(code, type, List.of(even.get(i), odd.get(i))));
        }
        return records;
    }

    /** A mask of ints that is set for element {@code i} if {@code lane(i)} is a work-item that the mask has. */
    public Expr spread(Code code, Type type, @Nullable Mask mask, IntUnaryOperator lane) {
        int unit = type.isWide() ? 2 : 1;
        int[] all = new int[vectors.width(Type.I32)];
        Arrays.setAll(all, i -> lane.applyAsInt(i / unit) == ANY ? 0 : -1);
        Expr wanted = frame.pattern(all);
        if (mask != null) {
            List<Expr> active = Parts.compute(code, mask.parts().size(), i -> vectors.fromMask(Type.I32, mask.part(i)));
            wanted = vectors.binary(LaneOp.AND, wanted, pickInts(code, active, i -> lane.applyAsInt(i / unit)));
        }
        return vectors.toMask(Type.I32, wanted);
    }
}
