package tidemark.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Cli;
import tidemark.JobFolders;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.job.Source;

/** What a job's files are taken for, before any engine starts. */
class SideFilesTest {
    private static final String INPUT = "inputs: {e: {path: e, stream: true}}\n";
    private static final String FLINK =
            "import org.apache.flink.X; class Port { public static void main(String[] a) { new Parser(); } }";

    @TempDir
    Path folder;

    @Test
    void theEngineComesFromTheContentAndWhatASideImportsIsNoSide() throws IOException {
        JobFolder read = JobFolders.read(JobFolders.write(
                folder,
                "job.yaml",
                INPUT + "sides: {port: {file: SparkPort.java}, spark: {args: [--day, 08], env: {A: b}}}",
                "spark.py",
                "import os, spark_tools\nfrom shop.rules import (\n  price,\n  tax)",
                "spark_tools.py",
                "",
                "shop/rules/__init__.py",
                "from ..units import cents",
                "shop/rules/tax.py",
                "",
                "shop/units.py",
                "",
                "SparkPort.java",
                FLINK + " // Old",
                "Parser.java",
                "",
                "Old.java",
                ""));

        assertThat(read.job().sides())
                .map(side -> side + " " + side.engine())
                .containsExactly("spark SPARK", "port FLINK");
        Source script = read.job().source(read.job().sides().get(0));
        assertThat(script.launch().arguments()).containsExactly("--day", "08");
        assertThat(script.helpers().keySet())
                .map(file -> Disk.name(Path.of(file)))
                .containsExactlyInAnyOrder("spark_tools.py", "__init__.py", "tax.py", "units.py");
        assertThat(read.notRun()).containsExactly("Old.java");
    }

    @Test
    void aNotebookKeepsItsCellsAndLinesAndSkipsWhatIsNotPython() throws IOException {
        JobFolder read = JobFolders.read(JobFolders.write(folder, "job.yaml", INPUT, "spark.ipynb", """
                {"cells": [{"cell_type": "markdown", "source": "# Title"},
                           {"cell_type": "code", "source": ["%%sql\\n", "SELECT 1"]},
                           {"cell_type": "code", "source": ["%%time\\n", "if a:\\n", "  !ls\\n", "b = (7\\n", "  % 2\\n", "  != 0)"]}]}
                """));
        Source notebook = read.job().source(read.job().sides().get(0));

        assertThat(notebook.text().lines())
                .containsExactly(
                        "# %% cell 2",
                        "pass  # skipped: %%sql",
                        "# %% cell 3",
                        "pass  # skipped: %%time",
                        "if a:",
                        "  pass  # skipped: !ls",
                        "b = (7",
                        "  % 2",
                        "  != 0)");
        assertThat(notebook.place(5)).endsWith("spark.ipynb, cell 3, line 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            a: {file: none.py};               b.py;    ;                does not exist, and is needed as the side a
            a: {file: a.scala};               a.scala; ;                Build its jar
            a: {file: a.py};                  a.py;    import pyflink;  is PyFlink
            a: {file: a.ipynb};               a.ipynb; print(1);        is not a notebook
            a: {jar: a.jar};                  a.jar;   half;            is not a whole jar
            a: {file: a.sql};                 a.sql;   SELECT 1;        Put spark or flink in its name
            spark: {args: [x]};               spark.sql; SELECT 1;      has no main
            a: {args: [x]};                   a.py;    ;                job.yaml:2: the side a needs 'file' or 'jar'
            ../a: {file: a.py};               a.py;    ;                cannot be a side's name
            """)
    void aSideThatCannotRunIsRefused(String side, String file, String text, String said) throws IOException {
        JobFolders.write(folder, "job.yaml", INPUT + "sides: {" + side + "}", file, String.valueOf(text));

        assertThatThrownBy(() -> JobFolders.read(folder))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(said);
    }

    @Test
    void withNoPySparkTheMessageGivesTheCommandThatInstallsIt() throws IOException {
        JobFolders.write(folder, "job.yaml", INPUT, "spark.py", "", "e", "a\n");

        assertThat(Cli.run("compare", folder, "--python", folder.resolve("none"), "--out", folder.resolve("out"))
                        .expect(2)
                        .err())
                .contains("python3 -m pip install pyspark");
        assertThat(Cli.run("compare", folder, "--spark-master", "spark://127.0.0.1:1", "--out", folder.resolve("out"))
                        .expect(2)
                        .err())
                .contains("is in Python, and cannot go to a cluster");
    }
}
