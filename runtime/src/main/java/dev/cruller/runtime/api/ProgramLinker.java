package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_INVALID_LINKER_OPTIONS;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_LINK_PROGRAM_FAILURE;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_LIBRARY;

import dev.cruller.frontend.BuildResult;
import dev.cruller.frontend.Frontend;
import dev.cruller.frontend.ir.Unit;
import dev.cruller.frontend.options.InvalidOptionsException;
import dev.cruller.frontend.options.LinkOptions;
import dev.cruller.runtime.Build;
import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClDevice;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClProgram;
import dev.cruller.runtime.Injection;
import dev.cruller.runtime.program.Binary;
import dev.cruller.runtime.program.Recipe;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One link of compiled objects and libraries. */
final class ProgramLinker {
    private final ClContext context;
    private final String options;
    private final LinkOptions parsed;
    private final List<ClProgram> inputs;

    ProgramLinker(ClContext context, String options, List<ClProgram> inputs) {
        this.context = context;
        this.options = options;
        this.inputs = inputs;
        try {
            this.parsed = LinkOptions.parse(options);
        } catch (InvalidOptionsException e) {
            throw new ClException(CL_INVALID_LINKER_OPTIONS, String.valueOf(e.getMessage()), null, e);
        }
    }

    Programs.Linked link(List<ClDevice> devices) {
        Map<ClDevice, List<Build>> parts = new LinkedHashMap<>();
        for (ClDevice device : devices) {
            List<Build> builds = partsFor(device);
            if (!builds.isEmpty()) {
                parts.put(device, builds);
            }
        }
        Checks.require(!parts.isEmpty(), CL_INVALID_OPERATION, "the programs are not compiled objects or libraries");
        Map<ClDevice, Build> linked = new LinkedHashMap<>();
        String injected = context.platform().injector().take(Injection.Step.BUILD);
        parts.forEach((device, builds) -> linked.put(
                device,
                injected == null
                        ? linkParts(builds)
                        : Build.failed(options, "error: " + injected + "\n", List.of(), null)));
        ClProgram program = new ClProgram(context, devices, new ClProgram.Origin.Linked());
        ClException failure = null;
        for (Map.Entry<ClDevice, Build> entry : linked.entrySet()) {
            program.setBuild(List.of(entry.getKey()), entry.getValue());
            if (entry.getValue().unit() == null) {
                failure = new ClException(
                        CL_LINK_PROGRAM_FAILURE, entry.getValue().log());
            }
        }
        return new Programs.Linked(program, failure);
    }

    /** Every input's build for a device, or none if no input has anything to link for it. */
    private List<Build> partsFor(ClDevice device) {
        List<Build> parts = new ArrayList<>();
        for (ClProgram input : inputs) {
            Checks.require(
                    !input.isBuilding(device), CL_INVALID_OPERATION, "a program to link is still being compiled");
            Build build = input.devices().contains(device) ? input.build(device) : Build.none(null);
            int type = build.binaryType();
            if (type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT || type == CL_PROGRAM_BINARY_TYPE_LIBRARY) {
                parts.add(build);
            }
        }
        Checks.require(
                parts.isEmpty() || parts.size() == inputs.size(),
                CL_INVALID_OPERATION,
                "some of the programs are not compiled objects or libraries for the device");
        return parts;
    }

    private Build linkParts(List<Build> parts) {
        List<Unit> units = new ArrayList<>();
        List<Recipe> recipes = new ArrayList<>();
        for (Build part : parts) {
            Recipe recipe = Objects.requireNonNull(part.binary()).recipe();
            Unit unit = part.unit();
            if (unit == null) {
                BuildResult loaded = load(recipe);
                unit = loaded.unit();
                if (unit == null) {
                    return Build.failed(options, loaded.log(), loaded.diagnostics(), null);
                }
            }
            units.add(unit);
            recipes.add(recipe);
        }
        int type = parsed.createLibrary() ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
        Binary binary = new Binary(type, new Recipe.Link(options, recipes));
        return Build.of(context, options, Frontend.link(units, parsed), binary);
    }

    private BuildResult load(Recipe recipe) {
        try {
            return recipe.part(context.target());
        } catch (InvalidOptionsException e) {
            return new BuildResult(null, List.of(), "a binary was made with bad options: " + e.getMessage(), Map.of());
        }
    }
}
