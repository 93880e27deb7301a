package tidemark.scenario;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tidemark.report.page.IndexPage;
import tidemark.report.page.PageLinks;
import tidemark.runfolder.Layout;

/** Keeps a folder's index true of every scenario in it, whichever command ran that. An index of the user's own is left alone. */
record ScenarioIndex(Syllabus syllabus, IndexPage index) {
    /** Adds an entry, or puts it in the place of the one of its name. */
    void list(IndexPage.Entry entry) throws IOException {
        if (index.isForeign()) {
            return;
        }
        Map<String, IndexPage.Entry> entries = new LinkedHashMap<>();
        for (IndexPage.Entry each : index.read()) {
            if (Files.isDirectory(index.folder().resolve(each.name()))) {
                entries.put(each.name(), each);
            }
        }
        entries.put(entry.name(), entry);
        List<IndexPage.Chapter> chapters = arrange(entries);
        index.write(chapters);
        // Only its own page and that of the one before it can have other links than they had.
        List<String> names = chapters.stream()
                .flatMap(chapter -> chapter.entries().stream())
                .map(IndexPage.Entry::name)
                .toList();
        int place = names.indexOf(entry.name());
        for (int at = Math.max(0, place - 1); at <= place; at++) {
            PageLinks.set(
                    new Layout(index.folder().resolve(names.get(at))).page(),
                    at + 1 < names.size()
                            ? Map.of("index", "..", "next", "../" + names.get(at + 1))
                            : Map.of("index", ".."));
        }
    }

    /** If the scenario is listed, it stays so, with no verdict. */
    void withdraw(String name) throws IOException {
        for (IndexPage.Entry each : index.read()) {
            if (each.name().equals(name)) {
                list(new IndexPage.Entry(
                        name, each.title(), each.teaches(), index.messages().get("index.unfinished"), false));
            }
        }
    }

    /** Those that are not ours come last, in the order of their first runs. */
    private List<IndexPage.Chapter> arrange(Map<String, IndexPage.Entry> left) {
        List<IndexPage.Chapter> chapters = new ArrayList<>();
        for (Syllabus.Chapter chapter : syllabus.chapters()) {
            if (!chapter.title().isEmpty()) {
                chapters.add(new IndexPage.Chapter(
                        chapter.title(),
                        chapter.files().stream()
                                .flatMap(file -> Stream.ofNullable(left.remove(Syllabus.nameOf(file))))
                                .toList()));
            }
        }
        chapters.add(new IndexPage.Chapter("", List.copyOf(left.values())));
        return chapters.stream().filter(chapter -> !chapter.entries().isEmpty()).toList();
    }
}
