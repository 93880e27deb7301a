/** The page of a run: one file that works offline. Its scripts and style are among the resources. */
@NullMarked
package tidemark.report.page;

import org.jspecify.annotations.NullMarked;
