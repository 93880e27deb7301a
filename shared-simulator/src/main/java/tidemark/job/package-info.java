/** What a job is asked to compute: its window, watermark, mode, clock and alert rule. */
@NullMarked
package tidemark.job;

import org.jspecify.annotations.NullMarked;
