package dev.cruller.backend.jvm;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.SourceFileAttribute;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns routines into class files. */
public final class Assembler {
    /** HotSpot compiles no method with more bytes. */
    private static final int HUGE_METHOD = 8000;

    private static final int LEAST_BUDGET = 400;
    private static final int METHODS_PER_CLASS = 32;
    private static final int CASES_PER_SWITCH = 512;

    /** What the code calls, and so what {@link Cost} a method may have. */
    public enum Style {
        PUBLIC(6400),
        /** Few cuts make vector code faster, but C2's time grows faster than a method of the Vector API's calls does. */
        ROOMY(12_500),
        RAW_MEMORY(7400),
        INTRINSICS(7400);

        private final int budget;

        Style(int budget) {
            this.budget = budget;
        }

        boolean usesInternals() {
            return this == RAW_MEMORY || this == INTRINSICS;
        }
    }

    /** The methods of one class, whose lines are all in one file. */
    private record Methods(ClassDesc owner, String file, List<Routine> routines) {}

    private final String name;
    private final Local parameter;
    private final SharedStorage storage;
    private final List<Class<?>> linked;
    private final Style style;
    private final MethodTypeDesc methodType;
    private final MethodTypeDesc runType;
    private final Map<Routine, ClassDesc> owners = new HashMap<>();
    private final List<Methods> groups = new ArrayList<>();

    /**
     * Starts an assembly.
     *
     * @param name of the first class, as profilers show it
     * @param parameter the one parameter of every routine
     * @param linked a class from each package of this module that the code calls into
     */
    public Assembler(String name, Local parameter, SharedStorage storage, List<Class<?>> linked, Style style) {
        this.style = style;
        this.name = name;
        this.parameter = parameter;
        this.storage = storage;
        this.linked = linked;
        this.methodType = MethodTypeDesc.of(ConstantDescs.CD_int, parameter.type());
        this.runType = methodType.insertParameterTypes(0, ConstantDescs.CD_int);
    }

    /**
     * Makes a subclass of an abstract class, whose {@code run(int, parameter)} calls the entry with that index.
     *
     * @param helpers the other routines that are called
     */
    public <T> AssembledClasses<T> assemble(Class<T> base, List<Routine> entries, List<Routine> helpers) {
        Map<Routine, List<Stmt>> bodies = new LinkedHashMap<>();
        for (List<Routine> routines : List.of(entries, helpers)) {
            for (Routine routine : routines) {
                bodies.put(routine, Prune.run(routine.body()));
            }
        }
        // The estimate leaves out what connects the parts, so a method may still come out too long.
        List<byte[]> classes = null;
        for (int budget = style.budget; classes == null; budget = budget * 3 / 4) {
            split(bodies, budget);
            classes = write(Exprs.describe(base), entries, budget < LEAST_BUDGET);
        }
        return new AssembledClasses<>(base, classes, linked, style.usesInternals());
    }

    private void split(Map<Routine, List<Stmt>> bodies, int budget) {
        owners.clear();
        groups.clear();
        bodies.forEach((routine, body) -> {
            List<Routine> parts = MethodSplitter.split(routine.name(), body, budget);
            SharedLocals.connect(parts, parameter, storage);
            String file = Trees.firstLine(body) instanceof Stmt.Line line ? line.file() : "";
            for (Routine part : parts) {
                Methods group = groupFor(file);
                group.routines().add(part);
                owners.put(part, group.owner());
                owners.put(routine, group.owner());
            }
        });
    }

    private Methods groupFor(String file) {
        for (Methods group : groups.reversed()) {
            if (group.routines().size() < METHODS_PER_CLASS
                    && (file.isEmpty() || group.file().equals(file))) {
                return group;
            }
        }
        groups.add(new Methods(
                ClassDesc.of(groups.isEmpty() ? name : name + "$" + groups.size()), file, new ArrayList<>()));
        return groups.getLast();
    }

    private @Nullable List<byte[]> write(ClassDesc base, List<Routine> entries, boolean acceptHuge) {
        List<byte[]> classes = new ArrayList<>();
        for (Methods group : groups) {
            byte[] bytes = ClassFile.of().build(group.owner(), builder -> {
                if (!group.file().isEmpty()) {
                    builder.with(SourceFileAttribute.of(group.file()));
                }
                builder.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL | ClassFile.ACC_SUPER);
                for (Routine method : group.routines()) {
                    builder.withMethodBody(
                            method.name(),
                            methodType,
                            ClassFile.ACC_STATIC,
                            code -> MethodWriter.write(code, method, parameter, this::call, style == Style.INTRINSICS));
                }
                if (classes.isEmpty()) {
                    writeEntry(builder, base, entries);
                }
            });
            if (!acceptHuge && bytes.length > HUGE_METHOD && hasHugeMethod(bytes)) {
                return null;
            }
            classes.add(bytes);
        }
        for (int first = CASES_PER_SWITCH; first < entries.size(); first += CASES_PER_SWITCH) {
            int start = first;
            classes.add(ClassFile.of()
                    .build(
                            switchOwner(start),
                            builder -> builder.withMethodBody(
                                    "run", runType, ClassFile.ACC_STATIC, code -> writeSwitch(code, entries, start))));
        }
        return classes;
    }

    private static boolean hasHugeMethod(byte[] bytes) {
        for (MethodModel method : ClassFile.of().parse(bytes).methods()) {
            if (method.flags().has(AccessFlag.STATIC)
                    && method.findAttribute(Attributes.code()).orElseThrow().codeLength() > HUGE_METHOD) {
                return true;
            }
        }
        return false;
    }

    private void writeEntry(ClassBuilder builder, ClassDesc base, List<Routine> entries) {
        builder.withSuperclass(base);
        builder.withMethodBody(
                ConstantDescs.INIT_NAME,
                ConstantDescs.MTD_void,
                ClassFile.ACC_PUBLIC,
                code -> code.aload(0)
                        .invokespecial(base, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void)
                        .return_());
        builder.withMethodBody("run", runType, ClassFile.ACC_PUBLIC, code -> writeSwitch(code, entries, 0));
    }

    /** The first switch also has a case for each later one, which is in a class of its own. */
    private void writeSwitch(CodeBuilder code, List<Routine> entries, int first) {
        int index = code.parameterSlot(0);
        List<SwitchCase> cases = new ArrayList<>();
        for (int i = first; i < Math.min(first + CASES_PER_SWITCH, entries.size()); i++) {
            cases.add(SwitchCase.of(i, code.newLabel()));
        }
        boolean hasLater = first == 0 && entries.size() > CASES_PER_SWITCH;
        Label otherwise = hasLater ? code.newLabel() : cases.getFirst().target();
        code.iload(index).tableswitch(otherwise, cases);
        for (SwitchCase each : cases) {
            call(code.labelBinding(each.target()).aload(index + 1), entries.get(each.caseValue()));
            code.ireturn();
        }
        if (hasLater) {
            code.labelBinding(otherwise);
            for (int later = (entries.size() - 1) / CASES_PER_SWITCH * CASES_PER_SWITCH;
                    later > 0;
                    later -= CASES_PER_SWITCH) {
                Label earlier = code.newLabel();
                code.iload(index).loadConstant(later).if_icmplt(earlier);
                code.iload(index)
                        .aload(index + 1)
                        .invokestatic(switchOwner(later), "run", runType)
                        .ireturn();
                code.labelBinding(earlier);
            }
            code.iconst_0().ireturn();
        }
    }

    private ClassDesc switchOwner(int firstEntry) {
        return ClassDesc.of(name + "$from" + firstEntry);
    }

    private void call(CodeBuilder code, Routine routine) {
        code.invokestatic(Objects.requireNonNull(owners.get(routine)), routine.name(), methodType);
    }
}
