package dev.cruller.backend.emit.value;

import dev.cruller.backend.check.Monitor;
import dev.cruller.backend.exec.Cells;
import dev.cruller.backend.exec.Executable;
import dev.cruller.backend.exec.Frame;
import dev.cruller.backend.exec.Memory;
import dev.cruller.backend.exec.RegionCode;
import dev.cruller.backend.exec.Site;
import dev.cruller.backend.jvm.AssembledClasses;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Local;
import dev.cruller.backend.jvm.SharedStorage;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.backend.lower.LoweredKernel;
import dev.cruller.backend.lower.Regions;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Type;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The parts of the {@link Frame} as generated code sees them, and the room that the code claims in it. */
public final class FrameAccess implements SharedStorage {
    public static final ClassDesc SEGMENT = Exprs.describe(MemorySegment.class);
    private static final List<Type> TYPES = List.of(Type.I32, Type.I64, Type.F32, Type.F64);
    private static final List<String> SCRATCH = List.of("ints", "longs", "floats", "doubles");
    private static final List<String> PER_ITEM = List.of("itemInts", "itemLongs", "itemFloats", "itemDoubles");

    public final Local frame = new Local(Exprs.describe(Frame.class));

    /** Whether the code uses HotSpot's internals, where nothing checks an access again. */
    public final boolean direct;

    private final int lanes;
    private final Vectors vectors;
    private final Map<String, Local> invariants = new HashMap<>();
    private final List<Site> sites = new ArrayList<>();
    private final int[] scratchUsed = new int[TYPES.size()];
    private final int[] perItemUsed = new int[TYPES.size()];
    private final Map<Integer, Integer> temporaries = new HashMap<>();
    private final Map<Integer, Integer> perItemNumbers = new HashMap<>();
    private final int[] cells;
    private final IntList patterns = new IntArrayList();
    private int references;
    private int perGroup = Regions.NEXT.index() + 1;

    public FrameAccess(int lanes, Vectors vectors, LoweredKernel kernel, boolean direct) {
        this.direct = direct;
        this.lanes = lanes;
        this.vectors = vectors;
        cells = new int[kernel.objects().size()];
        if (kernel.regions().scheduled()) {
            itemIndex(Regions.STATE, Type.I32, Exprs.literal(0));
            itemIndex(Regions.ACTIVE, Type.I64, Exprs.literal(0));
        }
    }

    public Executable executable(LoweredKernel kernel, AssembledClasses<RegionCode> code) {
        return new Executable(
                kernel,
                code,
                lanes,
                List.copyOf(sites),
                counts(scratchUsed, references),
                counts(perItemUsed, 0),
                perGroup,
                IntList.of(cells),
                patterns,
                direct);
    }

    private static Executable.Counts counts(int[] used, int references) {
        return new Executable.Counts(used[0], used[1], used[2], used[3], references);
    }

    public Expr site(Site site) {
        sites.add(site);
        return Exprs.literal(sites.size() - 1);
    }

    /** A value that stays the same while a generated method runs. */
    public Local invariant(String key, Expr value) {
        return invariants.computeIfAbsent(key, _ -> new Local(value));
    }

    public Expr.Field intField(String name) {
        return Exprs.field(frame, name, ConstantDescs.CD_int);
    }

    public Local fixedInt(String name) {
        return invariant(name, intField(name));
    }

    public Expr monitor() {
        return invariant("monitor", Exprs.field(frame, "monitor", Exprs.describe(Monitor.class)));
    }

    public Expr memory() {
        return Exprs.field(frame, "memory", Exprs.describe(Memory.class));
    }

    public Expr range(Detail.Range.Property property, int dimension) {
        return word("range", property.index(dimension), Type.I64);
    }

    public Expr argument(int index, Type type) {
        return word("arguments", index, type);
    }

    public Expr saved(Detail.Slot slot, Type type) {
        perGroup = Math.max(perGroup, slot.index() + 1);
        return word("saved", slot.index(), type);
    }

    public Stmt save(Detail.Slot slot, Type type, Expr value) {
        perGroup = Math.max(perGroup, slot.index() + 1);
        return Exprs.setElement(
                array("saving", Type.I64), Exprs.literal(slot.index()), ScalarArithmetic.toBits(type, value));
    }

    private Expr word(String array, int index, Type type) {
        return invariant(
                array + index,
                ScalarArithmetic.fromBits(type, Exprs.element(array(array, Type.I64), Exprs.literal(index))));
    }

    public Expr segment(int object) {
        Expr all = Exprs.field(frame, "untypedSegments", ConstantDescs.CD_Object.arrayType());
        return invariant("segment" + object, Exprs.cast(SEGMENT, Exprs.element(all, Exprs.literal(object))));
    }

    /** What the loads and stores of an object go through: its segment, or in direct code its address. */
    public Expr memoryOf(int object) {
        return direct ? addressOf(object) : segment(object);
    }

    public Expr addressOf(int object) {
        return invariant("address" + object, ofObject("addresses", Exprs.literal(object)));
    }

    /** An element of one of the arrays in which {@link Memory} describes the objects. */
    public Expr ofObject(String array, Expr object) {
        return Exprs.element(Exprs.field(memory(), array, ConstantDescs.CD_long.arrayType()), object);
    }

    /** Gives an object {@link Cells} for elements of a size, unless it has them for another. */
    public boolean claimCells(int object, int size) {
        cells[object] = cells[object] == 0 ? size : cells[object];
        return cells[object] == size;
    }

    public boolean hasCells(int object) {
        return cells[object] != 0;
    }

    public Expr cells(int object) {
        ClassDesc type = ScalarArithmetic.classOf(cells[object] == Long.BYTES ? Type.I64 : Type.I32)
                .arrayType();
        return invariant("cells" + object, Exprs.cast(type, ofCells("arrays", ConstantDescs.CD_Object, object)));
    }

    public Expr cellCount(int object) {
        return invariant("count" + object, ofCells("counts", ConstantDescs.CD_int, object));
    }

    private Expr ofCells(String field, ClassDesc type, int object) {
        Expr all = Exprs.field(Exprs.field(frame, "cells", Exprs.describe(Cells.class)), field, type.arrayType());
        return Exprs.element(all, Exprs.literal(object));
    }

    /** A constant vector of ints. */
    Expr pattern(int[] numbers) {
        String key = Arrays.toString(numbers);
        int start = patterns.size();
        if (!invariants.containsKey(key)) {
            patterns.addElements(start, numbers);
        }
        return invariant(key, vectors.fromArray(Type.I32, array("patterns", Type.I32), Exprs.literal(start)));
    }

    private Local array(String name, Type type) {
        return invariant(
                name, Exprs.field(frame, name, ScalarArithmetic.classOf(type).arrayType()));
    }

    private static int kind(Type type) {
        return Math.max(TYPES.indexOf(type), 0);
    }

    public Expr scratch(Type type) {
        return array(SCRATCH.get(kind(type)), type);
    }

    /** The start of some scratch that nothing else uses. */
    public int claim(Type type, int length) {
        scratchUsed[kind(type)] += length;
        return scratchUsed[kind(type)] - length;
    }

    /** The start of scratch for a value's lanes. Every instruction may use the same numbers again. */
    public int temporary(Type type, int number) {
        return temporaries.computeIfAbsent(number * TYPES.size() + kind(type), _ -> claim(type, lanes));
    }

    public Expr itemArray(Type type) {
        return array(PER_ITEM.get(kind(type)), type);
    }

    public Expr itemIndex(Detail.Slot slot, Type type, Expr itemSlot) {
        int number = perItemNumbers.computeIfAbsent(slot.index(), _ -> perItemUsed[kind(type)]++);
        return Exprs.plus(itemSlot, Exprs.times(fixedInt("slots"), number));
    }

    @Override
    public Cell allocate(ClassDesc type) {
        if (type.equals(vectors.classOf(Type.BOOL))) {
            Cell ints = allocate(vectors.classOf(Type.I32));
            return new Room(
                    vectors.toMask(Type.I32, ints.load()), mask -> ints.store(vectors.fromMask(Type.I32, mask)));
        }
        if (vectors.laneType(type) instanceof Type lane) {
            Expr index = Exprs.literal(claim(lane, vectors.width(lane)));
            return new Room(
                    vectors.fromArray(lane, scratch(lane), index),
                    value -> vectors.intoArray(value, scratch(lane), index));
        }
        for (Type scalar : TYPES) {
            if (ScalarArithmetic.classOf(scalar).equals(type)) {
                Expr index = Exprs.literal(claim(scalar, 1));
                return new Room(
                        Exprs.element(scratch(scalar), index),
                        value -> Exprs.setElement(scratch(scalar), index, value));
            }
        }
        Expr array = Exprs.field(frame, "references", ConstantDescs.CD_Object.arrayType());
        Expr index = Exprs.literal(references++);
        return new Room(Exprs.cast(type, Exprs.element(array, index)), value -> Exprs.setElement(array, index, value));
    }

    private interface Writer {
        Stmt write(Expr value);
    }

    private record Room(Expr load, Writer writer) implements Cell {
        @Override
        public Stmt store(Expr value) {
            return writer.write(value);
        }
    }
}
