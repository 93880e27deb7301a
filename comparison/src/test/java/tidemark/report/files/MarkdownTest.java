package tidemark.report.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class MarkdownTest {
    @Test
    void usersTextCannotLeaveItsFence() {
        assertThat(Markdown.fenced(List.of("````", "@team\n# [x](y)")))
                .isEqualTo("`````text\n````\n@team\\u000a# [x](y)\n`````\n");
    }

    @Test
    void aLongVerdictFitsAComment() {
        assertThat(Markdown.fenced(Collections.nCopies(1_000, "x".repeat(1_000))))
                .hasSizeLessThan(30_000)
                .endsWith("…\n```\n");
    }
}
