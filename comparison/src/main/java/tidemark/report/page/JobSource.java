package tidemark.report.page;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.secrets.Secrets;

/**
 * A side's code, whole and cut at its stage comments. The build copies the real files among the resources.
 *
 * @param stages each starts with a comment such as {@code // parse} or {@code // window: why}. A user's code is one.
 */
record JobSource(String side, String file, List<String> stages, String whole) {
    private static final Pattern STAGE = Pattern.compile("(?m)^(?= +// [a-z]+(?::|$))");
    private static final Pattern DEFINE = Pattern.compile("(?s) define\\(.*?\\{\\n(.*?)\\n {4}}\\n");

    static JobSource of(Job job, Side side) {
        return job.source(side)
                .map(own -> new JobSource(
                        own.fileName(),
                        own.fileName(),
                        List.of(
                                own.text().isEmpty()
                                        ? requireNonNull(own.launch()).mainClass()
                                        : Secrets.of(job).hide(own.text().strip())),
                        ""))
                .orElseGet(() -> builtIn(job, side));
    }

    private static JobSource builtIn(Job job, Side side) {
        String file = job.code(side).replace('.', '/') + ".java";
        String source = Page.resource("source/" + file);
        // A participant may have reshaped the file. It is then shown in one piece.
        Matcher define = DEFINE.matcher(source);
        return new JobSource(
                side.title(),
                file.substring(file.lastIndexOf('/') + 1),
                STAGE.splitAsStream(define.find() ? define.group(1) : source)
                        .map(stage -> stage.stripTrailing().stripIndent())
                        .toList(),
                source.substring(Math.max(0, source.indexOf("/**"))));
    }
}
