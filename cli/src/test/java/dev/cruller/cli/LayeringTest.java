package dev.cruller.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The rules of the architecture. This module is the one that sees all the others. */
@Tag("slow")
class LayeringTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/antlr/"))
            .importPackages("dev.cruller");

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void layersDependOnlyDownwards() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("IR")
                .definedBy("dev.cruller.ir..")
                .layer("front end")
                .definedBy("dev.cruller.frontend..", "dev.cruller.spirv..")
                .layer("back end")
                .definedBy("dev.cruller.backend..")
                .layer("findings")
                .definedBy("dev.cruller.findings..")
                .layer("runtime")
                .definedBy("dev.cruller.runtime..")
                .layer("C ABI")
                .definedBy("dev.cruller.abi..")
                .layer("Java API")
                .definedBy("dev.cruller")
                .layer("LWJGL")
                .definedBy("dev.cruller.lwjgl")
                .optionalLayer("JUnit")
                .definedBy("dev.cruller.junit..")
                .layer("conformance")
                .definedBy("dev.cruller.conformance..")
                .layer("command line")
                .definedBy("dev.cruller.cli..")
                .whereLayer("IR")
                .mayNotAccessAnyLayer()
                .whereLayer("front end")
                .mayOnlyAccessLayers("IR")
                .whereLayer("back end")
                .mayOnlyAccessLayers("IR", "findings")
                .whereLayer("findings")
                .mayNotAccessAnyLayer()
                .whereLayer("runtime")
                .mayOnlyAccessLayers("findings", "back end", "front end", "IR")
                .whereLayer("C ABI")
                .mayOnlyAccessLayers("findings", "runtime", "back end", "front end", "IR")
                .whereLayer("Java API")
                .mayOnlyAccessLayers("findings", "runtime", "back end", "front end", "IR")
                .whereLayer("LWJGL")
                .mayOnlyAccessLayers("Java API", "C ABI")
                .whereLayer("JUnit")
                .mayOnlyAccessLayers("Java API", "C ABI", "runtime", "findings")
                .whereLayer("conformance")
                .mayOnlyAccessLayers("findings", "Java API", "C ABI", "runtime")
                .whereLayer("command line")
                .mayOnlyAccessLayers("findings", "conformance", "Java API", "C ABI", "runtime")
                .ensureAllClassesAreContainedInArchitecture()
                .check(CLASSES);
    }

    @Test
    void theIrKnowsNothingOfItsTools() {
        noClasses()
                .that()
                .resideInAPackage("dev.cruller.ir")
                .should()
                .dependOnClassesThat(resideInAnyPackage("dev.cruller..").and(not(resideInAnyPackage("dev.cruller.ir"))))
                .check(CLASSES);
    }

    @Test
    void antlrStaysInTheParser() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.cruller.frontend.parse..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..antlr..")
                .check(CLASSES);
    }

    @Test
    void onlyGeneratedCodeNeedsTheVectorModule() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator..")
                .check(CLASSES);
    }

    @Test
    void theJavaApiNeedsNoNativeAccess() {
        Set<String> restricted = Set.of(
                "reinterpret",
                "downcallHandle",
                "upcallStub",
                "libraryLookup",
                "withTargetLayout",
                "load",
                "loadLibrary");
        noClasses()
                .that(resideInAnyPackage(
                        "dev.cruller",
                        "dev.cruller.runtime..",
                        "dev.cruller.backend..",
                        "dev.cruller.frontend..",
                        "dev.cruller.ir.."))
                .should()
                .accessTargetWhere(describe(
                        "a restricted method",
                        access -> access.getTargetOwner().getPackageName().matches("java\\.lang(\\.foreign)?")
                                && restricted.contains(access.getName())))
                .check(CLASSES);
    }

    @Test
    void noInternalTypeIsInAPublicSignature() {
        List<String> leaks = new ArrayList<>();
        for (JavaClass type : CLASSES.that(resideInAnyPackage("dev.cruller"))) {
            for (JavaMember member : type.getAllMembers()) {
                boolean visible = isApi(type) && member.getModifiers().contains(JavaModifier.PUBLIC);
                if (visible && member.getAllInvolvedRawTypes().stream().anyMatch(LayeringTest::isInternal)) {
                    leaks.add(member.getFullName());
                }
            }
        }
        assertEquals(List.of(), leaks);
    }

    private static boolean isApi(JavaClass type) {
        return type.getPackageName().equals("dev.cruller")
                && type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass().map(LayeringTest::isApi).orElse(true);
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().startsWith("dev.cruller") && !isApi(type.getBaseComponentType());
    }
}
