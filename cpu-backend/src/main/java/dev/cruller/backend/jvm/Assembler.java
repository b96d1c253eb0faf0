package dev.cruller.backend.jvm;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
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

/** Turns routines into loaded classes. They have a class loader of their own, so that they unload together. */
public final class Assembler {
    /** HotSpot compiles no method with more bytes. */
    private static final int HUGE_METHOD = 8000;

    private static final int USUAL_BUDGET = 6400;

    /** Few cuts make vector code faster, but C2's time grows faster than a method does. */
    private static final int ROOMY_BUDGET = 12_500;

    private static final int LEAST_BUDGET = 400;
    private static final int METHODS_PER_CLASS = 32;
    private static final int CASES_PER_SWITCH = 512;

    /** Defines the classes of one assembly. */
    private static final class Loader extends ClassLoader {
        Loader(ClassLoader parent) {
            super(parent);
        }

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    private final String name;
    private final Local parameter;
    private final Storage storage;
    private final List<Class<?>> linked;
    private final MethodTypeDesc methodType;
    private final MethodTypeDesc runType;
    private final Map<Routine, Integer> numbers = new HashMap<>();
    private final List<Routine> methods = new ArrayList<>();

    /**
     * Starts an assembly.
     *
     * @param name of the first class, as profilers show it
     * @param parameter the one parameter of every routine
     * @param linked a class from each package of this module that the code calls into
     */
    public Assembler(String name, Local parameter, Storage storage, List<Class<?>> linked) {
        this.name = name;
        this.parameter = parameter;
        this.storage = storage;
        this.linked = linked;
        this.methodType = MethodTypeDesc.of(ConstantDescs.CD_int, parameter.type());
        this.runType = methodType.insertParameterTypes(0, ConstantDescs.CD_int);
    }

    /**
     * Makes an instance of an abstract class whose {@code run(int, parameter)} calls the entry with that index.
     *
     * @param helpers the other routines that are called
     * @param roomy whether methods may be as long as C2 can bear
     */
    public <T> T load(Class<T> base, List<Routine> entries, List<Routine> helpers, boolean roomy) {
        Map<Routine, List<Stmt>> bodies = new LinkedHashMap<>();
        for (List<Routine> routines : List.of(entries, helpers)) {
            for (Routine routine : routines) {
                bodies.put(routine, Prune.run(routine.body()));
            }
        }
        // The estimate leaves out what connects the parts, so a method may still come out too long.
        List<byte[]> classes = null;
        for (int budget = roomy ? ROOMY_BUDGET : USUAL_BUDGET; classes == null; budget = budget * 2 / 3) {
            split(bodies, budget);
            classes = write(Exprs.describe(base), entries, budget < LEAST_BUDGET);
        }
        return instantiate(base, classes);
    }

    private void split(Map<Routine, List<Stmt>> bodies, int budget) {
        numbers.clear();
        methods.clear();
        bodies.forEach((routine, body) -> {
            List<Routine> parts = MethodSplitter.split(routine.name(), body, budget);
            SharedLocals.connect(parts, parameter, storage);
            for (Routine part : parts) {
                numbers.put(part, methods.size());
                methods.add(part);
            }
            numbers.put(routine, methods.size() - 1);
        });
    }

    private @Nullable List<byte[]> write(ClassDesc base, List<Routine> entries, boolean acceptHuge) {
        List<byte[]> classes = new ArrayList<>();
        for (int first = 0; first < methods.size(); first += METHODS_PER_CLASS) {
            int start = first;
            byte[] bytes = ClassFile.of().build(owner(first), builder -> {
                builder.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL | ClassFile.ACC_SUPER);
                for (Routine method : methods.subList(start, Math.min(start + METHODS_PER_CLASS, methods.size()))) {
                    builder.withMethodBody(
                            method.name(),
                            methodType,
                            ClassFile.ACC_STATIC,
                            code -> MethodWriter.write(code, method, parameter, this::call));
                }
                if (start == 0) {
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
        code.invokestatic(owner(Objects.requireNonNull(numbers.get(routine))), routine.name(), methodType);
    }

    private ClassDesc owner(int method) {
        return ClassDesc.of(method < METHODS_PER_CLASS ? name : name + "$" + method / METHODS_PER_CLASS);
    }

    private <T> T instantiate(Class<T> base, List<byte[]> classes) {
        Loader loader = new Loader(base.getClassLoader());
        for (Class<?> type : linked) {
            type.getModule().addExports(type.getPackageName(), loader.getUnnamedModule());
        }
        Class<?> first = loader.define(classes.getFirst());
        classes.subList(1, classes.size()).forEach(loader::define);
        try {
            return base.cast(first.getConstructor().newInstance());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot instantiate " + name, e);
        }
    }
}
