package tidemark;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tidemark.io.Disk;

/** The shape of all four modules. */
class LayersTest {
    private static final List<String> MODULES =
            List.of("shared-simulator", "spark-version", "flink-version", "comparison");
    private static final String[] JOBS = {
        "tidemark.course..", "tidemark.trips", "tidemark.*.trips", "tidemark.spark.logs", "tidemark.flink.logs"
    };

    /** The command's own package is its registry. The benchmark measures the logs job against its baselines. */
    private static final String[] ABOVE_THE_CORE = {
        "tidemark.course..",
        "..trips",
        "tidemark.spark.logs",
        "tidemark.flink.logs",
        "tidemark",
        "..bench..",
        "..baseline.."
    };

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(MODULES.stream()
                    .map(module -> Fixtures.HOME.resolve(module + "/target/classes"))
                    .toList());

    @Test
    void noPackageIsInACycle() {
        slices().matching("(**)").should().beFreeOfCycles().check(CLASSES);
    }

    /** From the command line down. A name that ends in two dots takes in the packages under it. */
    private static final List<String> LAYERS = List.of(
            "bench",
            "course..",
            "cli..",
            "scenario..",
            "run",
            "run.job",
            "report..",
            "explain..",
            "storedrun",
            "verdict..",
            "sides",
            "installation",
            "definition",
            "intake..",
            "recording",
            "protocol",
            "side",
            "program",
            "secrets",
            "runfolder",
            "usercode",
            "job",
            "logs",
            "trips",
            "simulator",
            "records",
            "history",
            "rows",
            "io",
            "notation",
            "collections",
            "errors");

    @Test
    void noLayerDependsOnOneAboveIt() {
        for (int at = 1; at < LAYERS.size(); at++) {
            noClasses()
                    .that()
                    .resideInAPackage("tidemark." + LAYERS.get(at))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(LAYERS.subList(0, at).stream()
                            .map("tidemark."::concat)
                            .toArray(String[]::new))
                    .check(CLASSES);
        }
    }

    @Test
    void theCoreDependsOnNoJob() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ABOVE_THE_CORE)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(JOBS)
                .check(CLASSES);
    }

    @Test
    void theCoreSpeaksOfNoJob() throws IOException {
        List<Path> core = new ArrayList<>();
        for (String module : MODULES) {
            Path sources = Fixtures.HOME.resolve(module + "/src/main/java");
            Disk.tree(sources).stream()
                    .filter(file -> !sources.relativize(file)
                            .toString()
                            .matches(".*\\W(logs|trips|bench|baseline|Layout)\\W.*"))
                    .forEach(core::add);
        }
        assertThat(core)
                .hasSizeGreaterThan(50)
                .allSatisfy(
                        file -> assertThat(file).content(UTF_8).doesNotContainPattern("(?i)endpoint|alert|borough"));
    }

    @Test
    void everyPackageHasItsLayer() {
        classes()
                .should()
                .resideInAnyPackage(Stream.concat(
                                LAYERS.stream().map("tidemark."::concat),
                                Stream.of("tidemark", "tidemark.spark..", "tidemark.flink.."))
                        .toArray(String[]::new))
                .check(CLASSES);
    }

    @Test
    void aProgramOfATpUsesNothingOfOursOutsideItsOwnPackage() {
        for (String own : List.of("spark.logs", "spark.trips", "flink.logs", "flink.trips")) {
            classes()
                    .that()
                    .resideInAPackage("tidemark." + own)
                    .should()
                    .onlyDependOnClassesThat(
                            resideInAPackage("tidemark." + own).or(resideOutsideOfPackage("tidemark..")))
                    .check(CLASSES);
        }
    }

    @Test
    void noSideCanSeeAModel() {
        noClasses()
                .that()
                .resideInAnyPackage("tidemark.spark..", "tidemark.flink..", "tidemark.side", "tidemark.protocol")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("tidemark.course..", "tidemark.verdict")
                .check(CLASSES);
    }
}
