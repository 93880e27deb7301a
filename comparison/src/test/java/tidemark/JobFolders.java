package tidemark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import tidemark.cli.create.NewFolder;
import tidemark.definition.Choices;
import tidemark.definition.JobFolder;
import tidemark.installation.Installation;
import tidemark.io.Disk;
import tidemark.report.Report;
import tidemark.report.terminal.Screen;
import tidemark.rows.Values;

/** Job folders for tests. */
public final class JobFolders {

    private JobFolders() {}

    /** Each name is followed by its file's text. */
    public static Path write(Path folder, String... namesAndTexts) throws IOException {
        for (int at = 0; at < namesAndTexts.length; at += 2) {
            Files.createDirectories(folder.resolve(namesAndTexts[at]).getParent());
            Files.writeString(folder.resolve(namesAndTexts[at]), namesAndTexts[at + 1]);
        }
        return folder;
    }

    /** What {@code tidemark new} writes, with these files written over it. */
    public static Path start(Path folder, String template, String... namesAndTexts) throws IOException {
        NewFolder.from(Installation.current(), Fixtures.JOBS, template, folder);
        return write(folder, namesAndTexts);
    }

    /** A copy of a folder from beside the clone, which a test may edit. */
    public static Path shared(String name, Path copy) throws IOException {
        Path original = Fixtures.shared("jobs/" + name);
        for (Path file : Disk.tree(original)) {
            write(copy, original.relativize(file).toString(), Files.readString(file));
        }
        return copy;
    }

    /** A copy of one of the small folders on which a verdict was once wrong. */
    public static Path verdict(String name, Path copy) throws IOException {
        Disk.copy(Fixtures.HOME.resolve("comparison/src/test/resources/tidemark/userjob/verdicts/" + name), copy);
        return copy;
    }

    public static JobFolder read(Path folder) throws IOException {
        return JobFolder.read(folder, Choices.NONE);
    }

    public static void edit(Path file, String from, String to) throws IOException {
        assertThat(file).content().contains(from);
        Files.writeString(file, Files.readString(file).replace(from, to));
    }

    public static String screen(Report report) throws IOException {
        return String.join(
                "\n", new Screen(report).lines(report.outcome().recording().layout()));
    }

    /** The first side's final table, with each row as its values' text. */
    public static List<String> rows(Report report) {
        return report.outcome().history(report.outcome().sides().get(0)).result().list().stream()
                .map(row -> row.values().stream().map(Values::text).collect(Collectors.joining(" ")))
                .toList();
    }
}
