package tidemark.scenario;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import tidemark.collections.Lists;
import tidemark.installation.Installation;
import tidemark.intake.files.InputFiles;
import tidemark.intake.formats.Yaml;
import tidemark.io.Disk;

/** The scenarios that come with Tidemark, its lessons' included, in teaching order. */
public record Syllabus(List<Chapter> chapters) {
    private static final String EXTENSION = "(?i)(?<=[^.])\\.ya?ml$";

    public record Chapter(String title, List<Path> files) {}

    /** One that {@code syllabus.yaml} does not list comes last, under no title. */
    public static Syllabus of(Installation installation, Locale language) throws IOException {
        Map<String, Path> unlisted = new LinkedHashMap<>();
        for (Path folder : Lists.join(List.of(installation.scenarios()), Disk.visible(installation.lessons()))) {
            filesIn(folder).forEach(file -> unlisted.put(nameOf(file), file));
        }
        List<Chapter> chapters = new ArrayList<>();
        for (Yaml chapter : Yaml.read(installation.syllabus(), Files.newInputStream(installation.syllabus()))
                .items()) {
            Map<String, Yaml> fields = chapter.fields(List.of("title", "fr", "scenarios"));
            List<Path> files = Stream.ofNullable(fields.get("scenarios"))
                    .flatMap(list -> list.items().stream())
                    .flatMap(name -> Stream.ofNullable(unlisted.remove(name.text())))
                    .toList();
            chapters.add(new Chapter(Caption.of(fields, "", language).title(), files));
        }
        chapters.add(new Chapter("", List.copyOf(unlisted.values())));
        return new Syllabus(chapters);
    }

    /** A job folder stands for its own. */
    public static List<Path> filesIn(Path folder) throws IOException {
        Path own = Files.exists(folder.resolve("job.yaml")) ? folder.resolve("scenarios") : folder;
        return InputFiles.list(own).stream()
                .filter(file -> !nameOf(file).equals(Disk.name(file)))
                .toList();
    }

    public static String nameOf(Path file) {
        return Disk.name(file).replaceFirst(EXTENSION, "");
    }

    /** The name of its lesson; empty if it is in none. */
    public static String lessonOf(Path file) {
        Path above = file.resolveSibling("..").normalize();
        return Files.exists(above.resolve("job.yaml")) ? Disk.name(above) : "";
    }

    public List<Path> files() {
        return chapters.stream().flatMap(chapter -> chapter.files().stream()).toList();
    }

    /** The scenario with this name, or all those of the lesson. */
    public List<Path> named(String name) {
        return files().stream()
                .filter(file -> !name.isEmpty()
                        && (nameOf(file).equals(name.replaceFirst(EXTENSION, ""))
                                || lessonOf(file).equals(name)))
                .toList();
    }

    /** These files by chapter. Those that are not ours come last, in their own order. */
    public List<Chapter> arrange(Collection<Path> files) {
        Map<Path, Path> left = new LinkedHashMap<>();
        files.forEach(file -> left.put(file.toAbsolutePath().normalize(), file));
        List<Chapter> arranged = new ArrayList<>();
        for (Chapter chapter :
                chapters.stream().filter(each -> !each.title().isEmpty()).toList()) {
            arranged.add(new Chapter(
                    chapter.title(),
                    chapter.files().stream()
                            .flatMap(file -> Stream.ofNullable(left.remove(file)))
                            .toList()));
        }
        arranged.add(new Chapter("", List.copyOf(left.values())));
        return arranged.stream().filter(chapter -> !chapter.files().isEmpty()).toList();
    }
}
