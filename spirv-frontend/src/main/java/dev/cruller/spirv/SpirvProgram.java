package dev.cruller.spirv;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Unit;
import dev.cruller.ir.build.Build;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.link.Linker;
import dev.cruller.spirv.lower.ModuleLowering;
import dev.cruller.spirv.read.Decoration;
import dev.cruller.spirv.read.EnvironmentRules;
import dev.cruller.spirv.read.InvalidModuleException;
import dev.cruller.spirv.read.ModuleReader;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.read.SpirvModule;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.TypeTable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A module that was read, and that any number of threads may build. No failure of a build is thrown. */
public final class SpirvProgram {
    private final String name;
    private final SpirvModule module;
    private final Map<Integer, DataLayout.Scalar> constantTypes = new TreeMap<>();

    private SpirvProgram(String name, SpirvModule module) {
        this.name = name;
        this.module = module;
        for (SpirvInstruction constant : module.globals()) {
            if (constant.hasType()
                    && module.decorations().find(constant.id(), Decoration.SPEC_ID) instanceof SpirvInstruction id) {
                if (TypeTable.scalar(module.find(constant.typeId())) instanceof ScalarKind kind) {
                    constantTypes.put(id.word(0), kind.layout(kind != ScalarKind.BOOL));
                }
            }
        }
    }

    /** Whether some bytes start as a module does. */
    public static boolean isModule(byte[] bytes) {
        return ModuleReader.hasMagic(bytes);
    }

    /**
     * Reads a module. What it asks of the device, and the types in its instructions, are left to a build.
     *
     * @param name for the places in a module that names no source
     */
    public static SpirvProgram read(String name, byte[] bytes) throws DamagedModuleException {
        try {
            return new SpirvProgram(name, ModuleReader.read(bytes));
        } catch (InvalidModuleException e) {
            throw new DamagedModuleException(e);
        }
    }

    /** The type of each specialization constant, by its id. A truth value is a {@code uchar}. */
    public Map<Integer, DataLayout.Scalar> constantTypes() {
        return Collections.unmodifiableMap(constantTypes);
    }

    /**
     * Makes a unit.
     *
     * @param constants the bits of the specialization constants that the host has set, by their ids
     * @param uniformGroups whether the local size of a launch must divide its global size
     * @param assumesFinite whether the options rule out NaNs and infinities
     * @param links whether to link it as an executable, or to let it import symbols
     */
    public BuildResult build(
            SpirvDevice device,
            Map<Integer, Long> constants,
            boolean uniformGroups,
            boolean assumesFinite,
            boolean links) {
        return new Build(Diagnostics.Warnings.REPORT) {
            @Override
            protected @Nullable Unit stages(Diagnostics diagnostics) {
                try {
                    EnvironmentRules.check(module, device.has());
                    Unit unit = new ModuleLowering(
                                    module, name, constants, device.library(), device.arithmetic(), uniformGroups)
                            .lower();
                    if (assumesFinite) {
                        unit.functions().forEach(function -> function.setAssumesFinite(true));
                    }
                    return links ? Linker.link(List.of(unit), false, diagnostics) : unit;
                } catch (InvalidModuleException e) {
                    diagnostics.finalError(String.valueOf(e.getMessage()));
                    return null;
                }
            }
        }.result();
    }
}
