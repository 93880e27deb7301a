package tidemark.report.page;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tidemark.job.Job;
import tidemark.job.Source;
import tidemark.secrets.Secrets;

/**
 * A side's code, whole and cut into its stages.
 *
 * @param stages each starts with a comment such as {@code // parse} or {@code // window: why}
 * @param whole empty if the one stage is the whole
 */
record JobSource(String side, String file, List<String> stages, String whole) {
    private static final Pattern STAGE = Pattern.compile("(?m)^(?= +// ([a-z]+)(?::|$))");
    private static final Pattern MAIN = Pattern.compile("(?s) main\\(.*?\\{\\n(.*?)\\n {4}}\\n");

    /** They are cut only if all have the same stages in the same order. */
    static List<JobSource> of(Job job) {
        Secrets secrets = Secrets.of(job);
        Set<List<String>> stages = job.sources().values().stream()
                .map(source -> STAGE.matcher(main(source.text()))
                        .results()
                        .map(stage -> stage.group(1))
                        .toList())
                .collect(Collectors.toSet());
        boolean cut = stages.size() == 1 && !stages.contains(List.of());
        return job.sides().stream()
                .map(side -> {
                    Source source = job.source(side);
                    String text = source.text().isEmpty()
                            ? requireNonNull(source.launch()).mainClass()
                            : secrets.hide(source.text());
                    return new JobSource(
                            side.title().equals(side.name()) ? source.fileName() : side.title(),
                            source.fileName(),
                            cut
                                    ? STAGE.splitAsStream(main(text))
                                            .map(stage -> stage.stripTrailing().stripIndent())
                                            .toList()
                                    : List.of(text.strip()),
                            cut ? text : "");
                })
                .toList();
    }

    private static String main(String text) {
        Matcher body = MAIN.matcher(text);
        return body.find() ? body.group(1) : "";
    }
}
