package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_INVALID_LINKER_OPTIONS;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_LINK_PROGRAM_FAILURE;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_LIBRARY;

import dev.cruller.frontend.options.InvalidOptionsException;
import dev.cruller.frontend.options.LinkOptions;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.objects.DeviceBuild;
import dev.cruller.runtime.program.Binary;
import dev.cruller.runtime.program.BuildRunner;
import dev.cruller.runtime.program.Built;
import dev.cruller.runtime.program.Recipe;
import dev.cruller.runtime.settings.Injection;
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
        Map<ClDevice, List<DeviceBuild>> parts = new LinkedHashMap<>();
        for (ClDevice device : devices) {
            List<DeviceBuild> builds = partsFor(device);
            if (!builds.isEmpty()) {
                parts.put(device, builds);
            }
        }
        Rules.require(!parts.isEmpty(), CL_INVALID_OPERATION, "the programs are not compiled objects or libraries");
        Map<ClDevice, DeviceBuild> linked = new LinkedHashMap<>();
        String injected = context.platform().injector().take(Injection.Step.BUILD);
        parts.forEach((device, builds) -> linked.put(
                device,
                injected == null
                        ? linkParts(builds)
                        : DeviceBuild.failed(options, "error: " + injected + "\n", List.of(), null)));
        ClProgram program = new ClProgram(context, devices, new ClProgram.Origin.Linked());
        ClException failure = null;
        for (Map.Entry<ClDevice, DeviceBuild> entry : linked.entrySet()) {
            program.setBuild(List.of(entry.getKey()), entry.getValue());
            if (entry.getValue().unit() == null) {
                failure = new ClException(
                        CL_LINK_PROGRAM_FAILURE, entry.getValue().log());
            }
        }
        return new Programs.Linked(program, failure);
    }

    /** Every input's build for a device, or none if no input has anything to link for it. */
    private List<DeviceBuild> partsFor(ClDevice device) {
        List<DeviceBuild> parts = new ArrayList<>();
        for (ClProgram input : inputs) {
            Rules.require(!input.isBuilding(device), CL_INVALID_OPERATION, "a program to link is still being compiled");
            DeviceBuild build = input.devices().contains(device) ? input.build(device) : DeviceBuild.none(null);
            int type = build.binaryType();
            if (type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT || type == CL_PROGRAM_BINARY_TYPE_LIBRARY) {
                parts.add(build);
            }
        }
        Rules.require(
                parts.isEmpty() || parts.size() == inputs.size(),
                CL_INVALID_OPERATION,
                "some of the programs are not compiled objects or libraries for the device");
        return parts;
    }

    private DeviceBuild linkParts(List<DeviceBuild> parts) {
        BuildRunner builds = context.builds();
        List<Built> units = new ArrayList<>();
        List<Recipe> recipes = new ArrayList<>();
        try {
            for (DeviceBuild part : parts) {
                recipes.add(Objects.requireNonNull(part.binary()).recipe());
                units.add(part.built() instanceof Built built ? built : builds.of(recipes.getLast(), false));
                BuildResult result = units.getLast().result();
                if (result.unit() == null) {
                    return DeviceBuild.failed(options, result.log(), result.diagnostics(), null);
                }
            }
            int type = parsed.createLibrary() ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
            Recipe.Link link = new Recipe.Link(options, recipes);
            return DeviceBuild.of(
                    context, options, builds.link(link, units, !parsed.createLibrary()), new Binary(type, link));
        } catch (InvalidOptionsException e) {
            return DeviceBuild.failed(
                    options, "a binary was made with bad options: " + e.getMessage(), List.of(), null);
        }
    }
}
