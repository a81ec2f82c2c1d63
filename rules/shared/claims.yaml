# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
# What the rules about claims have in common.
preview: true

lists:
  # The language or its library raises these without a word in the project's code.
  runtime_errors:
    [NullPointerException, IndexOutOfBoundsException, ArrayIndexOutOfBoundsException, NumberFormatException,
     ClassCastException, ArithmeticException, InterruptedException, IOException, EOFException, FileNotFoundException,
     SocketTimeoutException, KeyError, IndexError, AttributeError, ZeroDivisionError, OSError, IOError,
     FileNotFoundError, PermissionError, UnicodeDecodeError, UnicodeEncodeError, KeyboardInterrupt, SystemExit, bad_alloc]
  # Library functions that check their argument, each with an error that it raises.
  library_errors:
    [int ValueError, int TypeError, float ValueError, float TypeError, loads ValueError, strptime ValueError,
     index ValueError, parse SyntaxError, checkArgument IllegalArgumentException, isTrue IllegalArgumentException,
     valueOf IllegalArgumentException, checkState IllegalStateException, validState IllegalStateException,
     at out_of_range, stoi out_of_range, stoi invalid_argument, stoul invalid_argument]
  # Words that every language has in some spelling.
  keywords: [None, "null", nil, "NULL", nullptr, undefined, "true", "false", "True", "False", NaN, errno]

finders:
  # The `grounded_needs`, and the needs that are tied to code in another way.
  checked_needs:
    - grounded_needs
    - from: needs
      where: {has: ties, not: {any: [{has: citations}, {has: {from: grounded_needs, with: {id: "${id}"}}}]}}

  # The subject, if it is written for the nine axes. Other needs are held to their style only on request.
  written_for_axes:
    from: subject
    where: {any: [{has: source_doc}, {matches: {id: '^CREQ'}}, {is: {type: "${config.needs.grounded_types}"}}]}

  # Besides code, the files in which a project defines names and messages.
  code_and_resources:
    - code_files
    - files:
        - "**/{CMakeLists.txt,Makefile,BUILD,BUILD.bazel,Kconfig,meson.build,Cargo.toml,pyproject.toml}"
        - "**/*.{cmake,mk,bzl,properties,po,ini,cfg,proto,fbs,idl,arxml,dbc,in}"
        - "**/{locale,locales,i18n}/**"

  # On a claim: its name wherever the project has it, but for comments.
  name_in_project: {word: "${name}", in: code_and_resources, where: {not: {is: {role: comment}}}}

  # On a claim: the claim, if the requirement commits to it.
  commitment: {from: item, where: {not: {any: [{has: hedged}, {has: after_negation}]}}}

  # On a claim: the claim, if its name may be that of a product or a component, as in "AquaFlow shall use FreeRTOS".
  proper_noun:
    from: item
    where:
      any: [{matches: {name: '^(?:[A-Z]\w*[a-z]|[a-jl-z][A-Z])'}}, {has: is_actor, matches: {name: '^[A-Z]'}}]
      not:
        any:
          - is: {class: [LITERAL, ROLE, CALL, ERROR]}
          - has: qualifier
          - has: {word: ["${text} class", "${text} function", "${text} method"], in: in_sentence}

  # On a claim: the claim, if its name is offered as the project's own and the project lacks it.
  absent_own_name:
    from: commitment
    where:
      # A plain word may be a sample value or a product, unless the sentence says that it is code.
      any:
        - matches: {name: '[a-zA-Z0-9]_|[a-z][A-Z]'}
        - is: {class: CALL}
        - is: {form: [call, variable]}
        - is: {form: symbol, class: [LITERAL, ROLE]}
        - has: is_actor
      not:
        any:
          - is: {name: ["${list.keywords}", "${list.runtime_errors}"]}
          - has: proper_noun
          - has: {word: "${name}", in: list.library_errors}
          - {has: qualifier, not: {has: {facts: type, in: subject.tied_sources, with: {name: "${qualifier | after_last('::') | after_last('.')}"}}}}
          - {has: other_spelling, any: [{not: {is: {class: CALL}}}, {has: {word: lombok, in: subject.tied_sources}}]}
          - has: name_in_project

steps:
  tie_declared:
    steps:
      - if: {not: {has: ties}}
        skip: no source_doc to check against

  tie_readable:
    steps:
      - use: tie_declared
      - if: {not: {is: {tied_sources.state: [read, empty]}}}
        skip: no source file to check against

  tie_not_empty:
    steps:
      - use: tie_readable
      - if: {not: {is: {tied_sources.state: read}}}
        fail: source file empty
        on_request: {not: {has: source_doc}}
        help: "Point :source_doc: at the file that implements the requirement."
        at: ties

  tie_parsed:
    steps:
      - use: tie_not_empty
      - if: {not: {has: tied_sources.language}}
        skip: language not yet supported
      - if: {not: {has: {from: tied_sources, where: {not: {has: too_large}}}}}
        skip: source file too large to parse

  # For a name that the scope lacks: it may still be in code that takes part in a way that we cannot follow.
  unless_out_of_reach:
    steps:
      - use: unless_out_of_sight
      - evidence: {word: "${name}", in: surroundings, with: {role: [use, string, unparsed]}}
        skip: "${name} is at ${found.path}:${found.line}, which may or may not take part"
      - if: {any: [{has: doubt}, {has: in_cycle}]}
        skip: "${name} is not seen in the scope, but that proves nothing: ${doubt | or(gap)}"
      - if: {all: [{has: gap}, {has: {from: name_in_project, with: {role: [use, unparsed]}}}]}
        skip: "${name} is at ${found.path}:${found.line}, and may be reached: ${gap}"

  # For the rules about claims that no findings object has.
  tie_compared:
    steps:
      - use: tie_readable
      - if: {not: {has: {from: tied_sources, where: {is: {state: read}, has: language, not: {has: too_large}}}}}
        skip: no tied file can be parsed

  # For a claim that the code seems to contradict.
  unless_uncertain:
    steps:
      - if: {has: hedged}
        skip: the code does not show it, but the requirement does not insist on it
      - if: {has: doubt}
        skip: "the scope does not show it, but that proves nothing: ${doubt}"
      - if: {has: {from: subject.tied_sources, with: {state: [missing, unreadable]}}}
        skip: "it may hold in ${found.path}, which cannot be read"
