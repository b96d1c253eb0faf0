package dev.cruller.backend.footprint;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The accesses of a kernel to shared memory, numbered as they were added, and which of them may race in a launch. */
public final class RaceProof {
    /** After comparing this many pairs, it takes the rest to race. */
    private static final int MOST_COMPARISONS = 20_000;

    /** The most terms that it works out for single work-items. */
    private static final int MOST_TERMS_OF_ITEMS = 300_000;

    /**
     * What the accesses of a batch have in common.
     *
     * @param object its number, or -1 if that is not known
     * @param parameter the one that the object stands for, or -1
     * @param phases the stretches between barriers for local memory in which they may come
     */
    public record Traits(
            int object,
            int parameter,
            boolean mayBeLocal,
            boolean mayBeGlobal,
            boolean writes,
            boolean isAtomic,
            BitSet phases) {
        private boolean isSameAs(Traits other) {
            return object == other.object
                    && mayBeLocal == other.mayBeLocal
                    && mayBeGlobal == other.mayBeGlobal
                    && writes == other.writes
                    && isAtomic == other.isAtomic
                    && (!mayBeLocal || phases.equals(other.phases));
        }

        private boolean conflictsWith(Traits other) {
            return (writes || other.writes)
                    && !(isAtomic && other.isAtomic)
                    && (bothMayBeGlobal(other) || (mayBeLocal && other.mayBeLocal && phases.intersects(other.phases)));
        }

        private boolean bothMayBeGlobal(Traits other) {
            return mayBeGlobal && other.mayBeGlobal;
        }
    }

    /** Has the numbers of a scope and of a term in the sketch. */
    private record Placed(int number, int scope, int offset, long size) {}

    private record Batch(Traits traits, List<Placed> accesses) {}

    /**
     * What may race in a launch. Nobody may change the sets.
     *
     * @param isAnywhere whether one of the accesses has no known object
     */
    public record Racing(BitSet accesses, BitSet objects, boolean isAnywhere) {
        public boolean reaches(int object) {
            return isAnywhere || objects.get(object);
        }

        public boolean isWithin(BitSet others) {
            BitSet beyond = (BitSet) accesses.clone();
            beyond.andNot(others);
            return beyond.isEmpty();
        }
    }

    private record Outcome(LongArrayList numbers, Racing racing) {}

    private final Sketch sketch = new Sketch();
    private final List<Batch> batches = new ArrayList<>();
    private final List<Sketch.Given> givens = new ArrayList<>();
    private final BitSet writtenParameters = new BitSet();

    /** Whether an access may be an async copy's, which even the work-item that makes it can race with. */
    private final boolean hasCopier;

    private int count;
    private transient volatile @Nullable Outcome latest;

    public RaceProof(boolean hasCopier) {
        this.hasCopier = hasCopier;
    }

    public Sketch sketch() {
        return sketch;
    }

    /** Adds an access about whose place nothing is known, and gives its number. */
    public int add(Traits traits) {
        return add(traits, Sketch.NONE, Sketch.NONE, 0);
    }

    /** Adds an access with the numbers that a {@link Sketcher} gave, and gives its own. */
    public int add(Traits traits, int scope, int offset, long size) {
        batchOf(traits).accesses.add(new Placed(count, scope, offset, size));
        if (traits.writes && traits.parameter >= 0) {
            writtenParameters.set(traits.parameter);
        }
        return count++;
    }

    private Batch batchOf(Traits traits) {
        for (Batch batch : batches.reversed()) {
            if (batch.traits.isSameAs(traits)) {
                return batch;
            }
        }
        batches.add(new Batch(traits, new ArrayList<>()));
        return batches.getLast();
    }

    /** Comes after the last access was added. */
    public void finish() {
        for (Sketch.Term term : sketch.terms) {
            if (term instanceof Sketch.Given given) {
                givens.add(given);
            }
        }
    }

    /** Takes the launch's scalar arguments as raw bits. */
    public Racing racing(Launch launch, long[] words) {
        LongArrayList numbers = numbersOf(launch, words);
        Outcome known = latest;
        if (known == null || !known.numbers.equals(numbers)) {
            known = new Outcome(numbers, new Search(launch, words).run());
            latest = known;
        }
        return known.racing;
    }

    /** All that the outcome depends on. */
    private LongArrayList numbersOf(Launch launch, long[] words) {
        LongArrayList numbers = new LongArrayList();
        NdRange range = launch.range();
        for (int d = 0; d < 3; d++) {
            numbers.add(range.offset().get(d));
            numbers.add(range.global().get(d));
            numbers.add(range.local().get(d));
        }
        for (Sketch.Given given : givens) {
            numbers.add(SketchValues.numberOf(given, launch, words));
        }
        List<Argument> arguments = launch.arguments();
        for (int i = writtenParameters.nextSetBit(0); i >= 0; i = writtenParameters.nextSetBit(i + 1)) {
            for (int other = 0; other < arguments.size(); other++) {
                if (other != i && arguments.get(i).overlaps(arguments.get(other))) {
                    numbers.add((long) i * arguments.size() + other);
                }
            }
        }
        return numbers;
    }

    private final class Search {
        private final Launch launch;
        private final long[] words;
        private final List<SketchValues> items = new ArrayList<>();
        private final List<Argument> arguments;
        private final SketchValues values;
        private final @Nullable Footprint[] footprints = new Footprint[count];
        private final BitSet racing = new BitSet();
        private int comparisonsLeft = hasCopier ? 0 : MOST_COMPARISONS;

        Search(Launch launch, long[] words) {
            arguments = launch.arguments();
            this.launch = launch;
            this.words = words;
            values = new SketchValues(sketch, launch, words, null);
        }

        Racing run() {
            BitSet objects = new BitSet();
            boolean isAnywhere = false;
            for (Batch batch : batches) {
                for (Batch rivals : batches) {
                    if (mayShareBytes(batch.traits, rivals.traits) && batch.traits.conflictsWith(rivals.traits)) {
                        compare(batch, rivals);
                    }
                }
                for (Placed access : batch.accesses) {
                    if (racing.get(access.number) && batch.traits.object >= 0) {
                        objects.set(batch.traits.object);
                    }
                    isAnywhere |= racing.get(access.number) && batch.traits.object < 0;
                }
            }
            return new Racing(racing, objects, isAnywhere);
        }

        private void compare(Batch batch, Batch rivals) {
            LocalOwners owners = null;
            boolean triesItems = goesThroughItems(batch, rivals);
            for (Placed access : batch.accesses) {
                if (racing.get(access.number) || avoids(access, batch.traits, rivals)) {
                    continue;
                }
                if (triesItems && owners == null) {
                    owners = new LocalOwners(
                            rivals.accesses.stream().map(this::ofItems).toList());
                }
                racing.set(access.number, owners == null || !owners.areAvoidedBy(ofItems(access)));
            }
        }

        /** Any function of the local id can be tried for each work-item, which pays if enough groups would run hooks. */
        private boolean goesThroughItems(Batch batch, Batch rivals) {
            NdRange range = launch.range();
            long size = range.local().product();
            for (Placed rival : rivals.accesses) {
                if (rival.offset == Sketch.NONE) {
                    return false;
                }
            }
            return comparisonsLeft > 0
                    && batch.traits.object == rivals.traits.object
                    && !batch.traits.mayBeGlobal
                    && size * sketch.terms.size() <= MOST_TERMS_OF_ITEMS
                    && range.global().product() / size >= sketch.terms.size() / count;
        }

        private Footprint[] ofItems(Placed access) {
            Extent local = launch.range().local();
            for (long item = items.size(); item < local.product(); item++) {
                Extent id = new Extent(item % local.x(), item / local.x() % local.y(), item / local.x() / local.y());
                items.add(new SketchValues(sketch, launch, words, id));
            }
            Footprint[] own = new Footprint[items.size()];
            for (int item = 0; item < own.length; item++) {
                own[item] = items.get(item).footprint(access.scope, access.offset, access.size);
            }
            // A work-item takes far less time than a comparison.
            comparisonsLeft = Math.max(comparisonsLeft - own.length / 8, 0);
            return own;
        }

        private boolean mayShareBytes(Traits a, Traits b) {
            return a.object == b.object
                    || a.object < 0
                    || b.object < 0
                    || (a.parameter >= 0
                            && b.parameter >= 0
                            && arguments.get(a.parameter).overlaps(arguments.get(b.parameter)));
        }

        private boolean avoids(Placed access, Traits traits, Batch rivals) {
            boolean inOneObject = traits.object >= 0 && traits.object == rivals.traits.object;
            Footprint own = inOneObject ? footprint(access) : footprint(access).anywhere();
            for (Placed rival : rivals.accesses) {
                if (comparisonsLeft == 0 || !own.avoids(footprint(rival), !traits.bothMayBeGlobal(rivals.traits))) {
                    return false;
                }
                comparisonsLeft--;
            }
            return true;
        }

        private Footprint footprint(Placed access) {
            Footprint known = footprints[access.number];
            if (known == null) {
                known = values.footprint(access.scope, access.offset, access.size);
                footprints[access.number] = known;
            }
            return known;
        }
    }
}
