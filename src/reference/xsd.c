// The grammar as an XML Schema. It checks names, keywords, numbers and their counts; which
// attributes exclude each other, and what a reference names, are beyond XSD 1.0.
#include <string.h>

#include "base/rules.h"
#include "reference/reference.h"

static const char preamble[] =
    "<xs:schema xmlns:xs=\"http://www.w3.org/2001/XMLSchema\">\n"
    "  <xs:element name=\"mujoco\" type=\"mujoco\"/>\n"
    "  <xs:simpleType name=\"real\">\n"
    "    <xs:restriction base=\"xs:token\">\n"
    "      <xs:pattern value=\"[+\\-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+\\-]?[0-9]+)?\"/>\n"
    "      <xs:pattern value=\"[+\\-]?0[xX][0-9a-fA-F.]+([pP][+\\-]?[0-9]+)?\"/>\n"
    "      <xs:pattern value=\"[+\\-]?([iI][nN][fF](inity)?|[nN][aA][nN])\"/>\n"
    "    </xs:restriction>\n"
    "  </xs:simpleType>\n"
    "  <xs:simpleType name=\"reals\"><xs:list itemType=\"real\"/></xs:simpleType>\n"
    "  <xs:simpleType name=\"ints\"><xs:list itemType=\"xs:int\"/></xs:simpleType>\n"
    "  <xs:complexType name=\"include\">\n"
    "    <xs:annotation><xs:documentation>Stands for what the root of another file holds."
    "</xs:documentation></xs:annotation>\n"
    "    <xs:attribute name=\"file\" type=\"xs:string\" use=\"required\"/>\n"
    "  </xs:complexType>\n";

static const char choice_start[] =
    "    <xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">\n"
    "      <xs:element name=\"include\" type=\"include\"/>\n";

static void write_escaped(mdl_buffer *out, const char *text) {
  for (; *text; text++) {
    if (*text == '<' || *text == '>' || *text == '&') {
      mdl_buffer_format(out, "&#%d;", *text);
    } else {
      mdl_buffer_char(out, *text);
    }
  }
}

// A default is only described: a validator would fill it in, where a class may say otherwise.
static void write_documentation(mdl_buffer *out, const char *description, const char *fallback) {
  mdl_buffer_string(out, "<xs:annotation><xs:documentation>");
  write_escaped(out, description);
  if (fallback) {
    mdl_buffer_string(out, " Default: ");
    write_escaped(out, fallback);
  }
  mdl_buffer_string(out, "</xs:documentation></xs:annotation>\n");
}

static void write_keyword_type(mdl_buffer *out, const mdl_keywords *keywords, bool several,
                               mdl_release release) {
  mdl_buffer_string(out, several ? "<xs:list><xs:simpleType>" : "");
  mdl_buffer_string(out, "<xs:restriction base=\"xs:string\">\n");
  for (size_t i = 0; i < keywords->count; i++) {
    if (mdl_releases_have(keywords->items[i].releases, release)) {
      mdl_buffer_format(out, "        <xs:enumeration value=\"%s\"/>\n", keywords->items[i].word);
    }
  }
  mdl_buffer_string(out, "      </xs:restriction>");
  mdl_buffer_string(out, several ? "</xs:simpleType></xs:list>" : "");
}

static void write_number_type(mdl_buffer *out, const mdl_attr *attr, const char *list) {
  mdl_buffer_format(out, "<xs:restriction base=\"%s\">", list);
  if (attr->min_count > 1) {
    mdl_buffer_format(out, "<xs:minLength value=\"%d\"/>", attr->min_count);
  }
  if (attr->max_count && attr->type != MDL_TYPE_MASK) {
    mdl_buffer_format(out, "<xs:maxLength value=\"%d\"/>", attr->max_count);
  }
  mdl_buffer_string(out, "</xs:restriction>");
}

static void write_attribute(mdl_buffer *out, const mdl_attr *attr, const char *fallback,
                            mdl_release release) {
  const mdl_keywords *keywords = mdl_attr_keywords(attr);
  const bool real = attr->type == MDL_TYPE_REAL || attr->type == MDL_TYPE_FLOAT;
  const bool number =
      real || (attr->type == MDL_TYPE_INT && !attr->aliases) || attr->type == MDL_TYPE_MASK;
  mdl_buffer_format(out, "    <xs:attribute name=\"%s\"%s%s>\n      ", attr->name,
                    keywords || number ? "" : " type=\"xs:string\"",
                    attr->flags & MDL_ATTR_REQUIRED ? " use=\"required\"" : "");
  write_documentation(out, attr->description, fallback);
  if (keywords || number) {
    mdl_buffer_string(out, "      <xs:simpleType>");
    if (keywords) {
      write_keyword_type(out, keywords, attr->type == MDL_TYPE_BITS || attr->max_count != 1,
                         release);
    } else {
      write_number_type(out, attr, real ? "reals" : "ints");
    }
    mdl_buffer_string(out, "</xs:simpleType>\n");
  }
  mdl_buffer_string(out, "    </xs:attribute>\n");
}

static void write_child(mdl_buffer *out, const char *name, const char *type) {
  mdl_buffer_format(out, "      <xs:element name=\"%s\" type=\"%s\"/>\n", name, type);
}

static void write_type(mdl_buffer *out, const mdl_outline *outline, const mdl_tag *tag) {
  const bool has_content =
      tag->id == MDL_TAG_TEXT && mdl_holds_in(outline->release, MDL_RULE_TEXT_FROM_CDATA);
  mdl_buffer_format(out, "  <xs:complexType name=\"%s\"%s>\n    ", outline->titles[tag->id],
                    has_content ? " mixed=\"true\"" : "");
  write_documentation(out, tag->description, NULL);
  // Even without children: an empty type would refuse white space between the tags.
  mdl_buffer_string(out, choice_start);
  for (size_t i = 0; i < tag->child_count; i++) {
    const mdl_tag *child = tag->children[i].tag;
    if (mdl_releases_have(tag->children[i].releases, outline->release)) {
      write_child(out, child->name, outline->titles[child->id]);
    }
  }
  mdl_buffer_string(out, "    </xs:choice>\n");
  mdl_buffer fallback = {.heap = out->heap};
  for (size_t i = 0; i < tag->attr_count; i++) {
    if (mdl_attr_exists(tag->attrs[i], outline->release)) {
      mdl_attr attr = *mdl_attr_in(tag->attrs[i], outline->release);
      if (has_content && attr.type == MDL_TYPE_TEXT) {
        attr.flags &= ~(uint32_t)MDL_ATTR_REQUIRED;
      }
      const bool has_default = mdl_default_text(&fallback, tag, &attr, outline->release);
      write_attribute(out, &attr, has_default ? fallback.data : NULL, outline->release);
    }
  }
  mdl_buffer_free(&fallback);
  mdl_buffer_string(out, "  </xs:complexType>\n");
}

// A fragment can be included anywhere, so a name that several tags share is not checked there,
// unless it is that of a section.
static void write_fragment_root(mdl_buffer *out, const mdl_outline *outline) {
  mdl_buffer_string(out, "  <xs:element name=\"mujocoinclude\"><xs:complexType>\n");
  mdl_buffer_string(out, choice_start);
  for (size_t i = 1; i < outline->count; i++) {
    const mdl_tag *tag = outline->tags[i];
    const char *title = outline->titles[tag->id];
    size_t first = 1;
    while (strcmp(outline->tags[first]->name, tag->name) != 0) {
      first++;
    }
    if (first == i && (title != tag->name || mdl_releases_have(tag->releases, outline->release))) {
      write_child(out, tag->name, title == tag->name ? title : "xs:anyType");
    }
  }
  mdl_buffer_string(out,
                    "    </xs:choice>\n    <xs:anyAttribute processContents=\"skip\"/>\n"
                    "  </xs:complexType></xs:element>\n");
}

void mdl_write_xsd(mdl_buffer *out, const mdl_outline *outline) {
  mdl_buffer_format(out,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<!-- MJCF as MuJoCo %s reads it. Written by modelc. -->\n%s",
                    mdl_show_release(outline->release).text, preamble);
  write_fragment_root(out, outline);
  for (size_t i = 0; i < outline->count; i++) {
    write_type(out, outline, outline->tags[i]);
  }
  mdl_buffer_string(out, "</xs:schema>\n");
}
