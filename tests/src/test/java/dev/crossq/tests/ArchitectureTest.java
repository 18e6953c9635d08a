package dev.crossq.tests;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Which module may use which, and where each large library may show. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-test/"))
            .importPackages("dev.crossq");

    @Test
    void modulesDependOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("grammar")
                .definedBy("dev.crossq.grammar..")
                .layer("ccs")
                .definedBy("dev.crossq.ccs..")
                .layer("engine")
                .definedBy("dev.crossq.engine..")
                .layer("cli")
                .definedBy("dev.crossq.cli..")
                .layer("dist")
                .definedBy("dev.crossq.dist..")
                .whereLayer("grammar")
                .mayNotAccessAnyLayer()
                .whereLayer("ccs")
                .mayNotAccessAnyLayer()
                .whereLayer("engine")
                .mayOnlyAccessLayers("grammar", "ccs")
                .whereLayer("cli")
                .mayOnlyAccessLayers("engine", "grammar", "ccs")
                .whereLayer("dist")
                .mayNotBeAccessedByAnyLayer()
                .check(PRODUCT);
    }

    /** So a statement passes through each step once: session, language, analysis, execution, pushdown, optimizer, plan. */
    @Test
    void theEnginesStepsDependOneWay() {
        slices().matching("dev.crossq.engine.(*)..").should().beFreeOfCycles().check(PRODUCT);
        noClasses()
                .that()
                .resideInAPackage("dev.crossq.engine")
                .should()
                .dependOnClassesThat(resideInAnyPackage("dev.crossq.engine.*..")
                        .and(not(resideInAnyPackage("dev.crossq.engine.type"))))
                .check(PRODUCT);
    }

    @Test
    void theClusterModulesPackagesDependOneWay() {
        slices().matching("dev.crossq.(**)")
                .that(DescribedPredicate.describe(
                        "are in ccs", slice -> slice.getNamePart(1).startsWith("ccs")))
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
    }

    @Test
    void theCommandLineStaysOutOfSyntaxTreesPlansAndRequests() {
        noClasses()
                .that()
                .resideInAPackage("dev.crossq.cli..")
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("dev.crossq.grammar.*..", "dev.crossq.ccs.*..", "dev.crossq.engine.plan.."))
                .check(PRODUCT);
    }

    @Test
    void antlrStaysInTheGrammar() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.crossq.grammar..")
                .or()
                .resideInAPackage("dev.crossq.grammar.ast..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.antlr..", "dev.crossq.grammar.generated..")
                .check(PRODUCT);
    }

    @Test
    void jdbcStaysInTheEngineAndOutOfItsPlans() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.crossq.engine..")
                .or()
                .resideInAPackage("dev.crossq.engine.plan..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "org.duckdb..")
                .check(PRODUCT);
    }
}
