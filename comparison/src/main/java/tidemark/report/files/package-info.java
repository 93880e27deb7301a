/** The files that carry a verdict to other programs. */
@NullMarked
package tidemark.report.files;

import org.jspecify.annotations.NullMarked;
