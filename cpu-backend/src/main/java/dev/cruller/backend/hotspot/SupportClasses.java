package dev.cruller.backend.hotspot;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes the classes that must name the JDK's internals, when generated code first asks for them. */
final class SupportClasses extends ClassLoader {
    static final String PACKAGE = "cruller.support.";
    static final String RAW_MEMORY = PACKAGE + "Memory";

    private static final int CONSTANT = ACC_PUBLIC | ACC_STATIC | ACC_FINAL;
    private static final ClassDesc LANES = describe(Lanes.class);
    private static final ClassDesc FALLBACK = describe(LaneFallback.class);
    private static final ClassDesc LANE_OP = describe(LaneOp.class);
    private static final ClassDesc BRIDGE = ClassDesc.of(PACKAGE + "Bridge");
    private static final ClassDesc SESSION = ClassDesc.of("jdk.internal.foreign.MemorySessionImpl");
    private static final MethodTypeDesc TAKES_OBJECT = MethodTypeDesc.of(CD_void, CD_Object);
    private static final MethodTypeDesc NEW_FALLBACK = MethodTypeDesc.of(CD_void, LANES, LANE_OP);

    SupportClasses() {
        super(SupportClasses.class.getClassLoader());
    }

    private static ClassDesc describe(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!name.startsWith(PACKAGE)) {
            throw new ClassNotFoundException(name);
        }
        ClassDesc type = ClassDesc.of(name);
        byte[] bytes = ClassFile.of().build(type, builder -> {
            builder.withFlags(ACC_PUBLIC | ACC_FINAL | ClassFile.ACC_SUPER);
            if (Species.of(type) instanceof Species species) {
                writeSpecies(builder, species);
            } else if (type.equals(BRIDGE)) {
                writeBridge(builder);
            } else if (type.equals(Internals.UNSAFE_HOLDER)) {
                writeHolder(builder);
            } else {
                writeRawMemory(builder);
            }
        });
        return defineClass(name, bytes, 0, bytes.length);
    }

    /** A kernel may be the first to use it, so it must not extend {@link RawMemory}, whose initializer needs it. */
    private static void writeHolder(ClassBuilder builder) {
        builder.withField("UNSAFE", Internals.UNSAFE, CONSTANT);
        builder.withMethodBody(
                CLASS_INIT_NAME,
                MTD_void,
                ACC_STATIC,
                code -> code.invokestatic(Internals.UNSAFE, "getUnsafe", MethodTypeDesc.of(Internals.UNSAFE))
                        .putstatic(Internals.UNSAFE_HOLDER, "UNSAFE", Internals.UNSAFE)
                        .return_());
    }

    private static void writeRawMemory(ClassBuilder builder) {
        extend(builder, describe(RawMemory.class), MTD_void);
        for (Method method : RawMemory.class.getDeclaredMethods()) {
            MethodTypeDesc type = VectorIntrinsic.typeOf(method);
            if (type.parameterList().contains(describe(MemorySegment.Scope.class))) {
                builder.withMethodBody(
                        method.getName(),
                        type,
                        ACC_PUBLIC,
                        code -> code.aload(1)
                                .checkcast(SESSION)
                                .invokevirtual(SESSION, method.getName(), MTD_void)
                                .return_());
            } else if (Modifier.isAbstract(method.getModifiers())) {
                forwardToUnsafe(builder, method.getName(), type);
            }
        }
    }

    private static void forwardToUnsafe(ClassBuilder builder, String name, MethodTypeDesc type) {
        builder.withMethodBody(name, type, ACC_PUBLIC, code -> {
            code.getstatic(Internals.UNSAFE_HOLDER, "UNSAFE", Internals.UNSAFE);
            pushParameters(code, type);
            code.invokevirtual(Internals.UNSAFE, name, type).return_(TypeKind.from(type.returnType()));
        });
    }

    private static void extend(ClassBuilder builder, ClassDesc base, MethodTypeDesc constructor) {
        builder.withSuperclass(base).withMethodBody(INIT_NAME, constructor, ACC_PUBLIC, code -> {
            pushParameters(code.aload(0), constructor);
            code.invokespecial(base, INIT_NAME, constructor).return_();
        });
    }

    private static void pushParameters(CodeBuilder code, MethodTypeDesc type) {
        for (int i = 0; i < type.parameterCount(); i++) {
            code.loadLocal(TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
        }
    }

    /** HotSpot reads {@code ETYPE} and {@code VLENGTH} to make an object of a register. Each operator has its fallback. */
    private static void writeSpecies(ClassBuilder builder, Species species) {
        ClassDesc self = species.describe();
        extend(builder, VectorIntrinsic.OWNER.nested(species.isMask() ? "VectorMask" : "Vector"), TAKES_OBJECT);
        builder.withInterfaceSymbols(LANES).withField("ETYPE", CD_Class, CONSTANT);
        // The interpreter reads a field far sooner than a class from the constant pool.
        builder.withField("VLENGTH", CD_int, CONSTANT).withField("SELF", CD_Class, CONSTANT);
        for (LaneOp op : LaneOp.values()) {
            builder.withField(op.name(), FALLBACK, CONSTANT);
        }
        builder.withMethodBody(CLASS_INIT_NAME, MTD_void, ACC_STATIC, code -> {
            code.getstatic(LaneFallback.boxOf(species.lane()), "TYPE", CD_Class).putstatic(self, "ETYPE", CD_Class);
            code.loadConstant(self).putstatic(self, "SELF", CD_Class);
            code.loadConstant(species.length()).putstatic(self, "VLENGTH", CD_int);
            code.new_(self).dup().loadConstant(species.length());
            code.newarray(species.isMask() ? TypeKind.BOOLEAN : species.lane());
            code.invokespecial(self, INIT_NAME, TAKES_OBJECT).astore(0);
            for (LaneOp op : LaneOp.values()) {
                code.new_(BRIDGE).dup().aload(0).getstatic(LANE_OP, op.name(), LANE_OP);
                code.invokespecial(BRIDGE, INIT_NAME, NEW_FALLBACK).putstatic(self, op.name(), FALLBACK);
            }
            code.return_();
        });
        MethodTypeDesc givesObject = MethodTypeDesc.of(CD_Object);
        builder.withMethodBody(
                "elements",
                givesObject,
                ACC_PUBLIC,
                code -> code.aload(0)
                        .invokevirtual(self, "getPayload", givesObject)
                        .areturn());
        builder.withMethodBody(
                "with",
                MethodTypeDesc.of(LANES, CD_Object),
                ACC_PUBLIC,
                code -> code.new_(self)
                        .dup()
                        .aload(1)
                        .invokespecial(self, INIT_NAME, TAKES_OBJECT)
                        .areturn());
    }

    /** Implements the interface of each intrinsic by the method of {@link LaneFallback} that has the intrinsic's name. */
    private static void writeBridge(ClassBuilder builder) {
        extend(builder, FALLBACK, NEW_FALLBACK);
        List<ClassDesc> interfaces = new ArrayList<>();
        Set<String> written = new HashSet<>();
        for (VectorIntrinsic intrinsic : VectorIntrinsic.values()) {
            interfaces.add(describe(intrinsic.fallback()));
            for (Method method : intrinsic.fallback().getMethods()) {
                MethodTypeDesc type = VectorIntrinsic.typeOf(method);
                if (Modifier.isAbstract(method.getModifiers())
                        && written.add(method.getName() + type.descriptorString())) {
                    builder.withMethodBody(
                            method.getName(), type, ACC_PUBLIC, code -> forward(code, type, intrinsic.method));
                }
            }
        }
        builder.withInterfaceSymbols(interfaces);
    }

    private static void forward(CodeBuilder code, MethodTypeDesc type, String name) {
        ClassDesc result = type.returnType();
        List<ClassDesc> parameters = new ArrayList<>();
        for (ClassDesc parameter : type.parameterList()) {
            parameters.add(parameter.isClassOrInterface() ? CD_Object : parameter);
        }
        pushParameters(code.aload(0), type);
        code.invokevirtual(FALLBACK, name, MethodTypeDesc.of(result.isPrimitive() ? result : CD_Object, parameters));
        if (!result.isPrimitive()) {
            code.checkcast(result);
        }
        code.return_(TypeKind.from(result));
    }
}
