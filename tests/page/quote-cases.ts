/** What is shown, the page, and the quote that selecting the contents of `#q` must give. */
export const QUOTE_CASES = [
  [
    'source line breaks are not text',
    '<p id=q>Yields rose\n      in <em>every</em>\n      plot.</p>',
    'Yields rose in every plot.',
  ],
  ['paragraphs stay apart', '<div id=q><p>First point.</p><p>Second point.</p></div>', 'First point.\n\nSecond point.'],
  ['list items keep their lines', '<ul id=q><li>cost</li><li>speed</li></ul>', 'cost\nspeed'],
  [
    'table cells stay apart',
    '<table id=q><tr><th>Dose</th><th>Cases</th></tr><tr><td>10</td><td>25</td></tr></table>',
    'Dose\tCases\n10\t25',
  ],
  ['code keeps its indentation', '<pre id=q>if ready:\n    run()</pre>', 'if ready:\n    run()'],
  [
    'a footnote marker does not fuse with a number',
    '<p id=q>The cohort numbered 40<sup class=reference><a href=#n3>[3]</a></sup> adults.</p>',
    'The cohort numbered 40 adults.',
  ],
  [
    'an exponent is not a digit',
    '<p id=q>About 10<sup>6</sup> cells in H<sub>2</sub>O.</p>',
    'About 10⁶ cells in H₂O.',
  ],
  [
    'KaTeX appears once, as TeX',
    '<p id=q>So <span class=katex><span class=katex-mathml><math><semantics><mrow><msup><mi>r</mi><mn>2</mn></msup></mrow><annotation encoding=application/x-tex>r^2</annotation></semantics></math></span><span class=katex-html aria-hidden=true>r2</span></span> grows.</p>',
    'So $r^2$ grows.',
  ],
  [
    'MathML with alttext, as on arXiv',
    '<p id=q>Let <math alttext="\\alpha_1"><msub><mi>α</mi><mn>1</mn></msub></math> vary.</p>',
    'Let $\\alpha_1$ vary.',
  ],
  [
    'hidden text stays out',
    '<p id=q>Rates fell<span hidden> not</span><style>b{color:red}</style> sharply.</p>',
    'Rates fell sharply.',
  ],
  ['ruby readings stay out', '<p id=q lang=ja><ruby>研究<rt>けんきゅう</rt></ruby>を始めた。</p>', '研究を始めた。'],
  ['soft hyphens and ligatures', '<p id=q>A signi\ufb01cant im\u00adprovement.</p>', 'A significant improvement.'],
  ['accents are composed', '<p id=q>Educac\u0327a\u0303o pu\u0301blica</p>', 'Educação pública'],
  [
    'markup in a quote stays text',
    '<p id=q>&lt;img src=x onerror=alert(1)&gt; =SUM(A1)</p>',
    '<img src=x onerror=alert(1)> =SUM(A1)',
  ],
  [
    'text hidden by a style sheet stays out',
    '<style>.a{display:none}.b{visibility:hidden}.c{opacity:0}.d{font-size:0}</style><p id=q>Rates <i class=a>a</i><i class=b>b</i><i class=c>c</i><i class=d>d</i>fell.</p>',
    'Rates fell.',
  ],
  [
    'visible text inside invisible text is kept',
    '<p id=q style="visibility:hidden">No <b style="visibility:visible">Yes</b></p>',
    'Yes',
  ],
  [
    'text for screen readers stays out',
    '<p id=q>See<span style="position:absolute;clip:rect(0,0,0,0)"> (new tab)</span> the<span style="position:absolute;left:-9999px"> far</span> full<span style="position:absolute;width:1px;height:1px;overflow:hidden"> tiny</span> report<span style="position:absolute;clip-path:inset(50%)"> link</span>.</p>',
    'See the full report.',
  ],
  [
    'text hidden from screen readers alone was seen',
    '<p id=q>Rates did <span aria-hidden=true>not</span> fall.</p>',
    'Rates did not fall.',
  ],
  [
    'an unselectable word was still read',
    '<p id=q>Rates did <span style="user-select:none">not</span> fall.</p>',
    'Rates did not fall.',
  ],
  [
    'a closed disclosure gives its summary',
    '<div id=q><details><summary>Methods</summary>Loose<p>Folded</p></details></div>',
    'Methods',
  ],
  [
    'line numbers stay out of code',
    '<pre id=q><span style="user-select:none">1 </span>  a()\n<span style="user-select:none">2 </span>  b()</pre>',
    '  a()\n  b()',
  ],
  [
    'form values and masked text stay out',
    '<p id=q>Code <input type=password value=secret><textarea>draft</textarea><span style="-webkit-text-security:disc">secret</span> sent.</p>',
    'Code sent.',
  ],
  ['line breaks are kept', '<p id=q>Roses,<br>\n violets,<br><br>sugar.</p>', 'Roses,\nviolets,\n\nsugar.'],
  ['pre-line keeps lines but not indentation', '<p id=q style="white-space:pre-line">one\n    two</p>', 'one\ntwo'],
  [
    'a source line break adds no space to Chinese',
    '<p id=q>研究表明，\n  <b>睡眠</b>\n有益 健康 and\nmore</p>',
    '研究表明，睡眠有益 健康 and more',
  ],
  ['a source line break is a space in Korean', '<p id=q>연구\n결과</p>', '연구 결과'],
  ['letter case is as written', '<p id=q style="text-transform:uppercase">pH and mRNA</p>', 'pH and mRNA'],
  ['a drop cap stays in its word', '<p id=q><span style="float:left">T</span>he start.</p>', 'The start.'],
  [
    'boxes in a row stay on one line',
    '<div id=q style="display:flex"><span>Dose</span><span>10</span></div>',
    'Dose 10',
  ],
  [
    'nested lists keep their lines',
    '<ul id=q><li><p>cost</p><ul><li>rent</li></ul></li><li>speed</li></ul>',
    'cost\nrent\nspeed',
  ],
  [
    'empty cells keep their columns',
    '<table id=q><tr><td></td><td><p>A</p></td><td>B</td></tr><tr><td><div>x</div></td><td></td><td>2</td></tr><tr><td></td><td>3</td><td></td></tr></table>',
    '\tA\tB\nx\t\t2\n\t3',
  ],
  [
    'footnote marks of every make stay out',
    '<p id=q>One<sup><a href="/a#ref-1">1</a>,<a href="/a#ref-2">2</a></sup> two<a href=#f3><sup>3</sup></a><sup>,</sup><a href=#f4><sup>4</sup></a> three<a class=footnote-anchor href=#f5>5</a> four<sup>[citation needed]</sup> five<a role=doc-noteref href=#f6>6</a>.</p>',
    'One two three four five.',
  ],
  [
    'a citation that is part of the sentence stays',
    '<p id=q>As shown in [<a href=#b3>3</a>] and Table <a href=#t2>2</a>.</p>',
    'As shown in [3] and Table 2.',
  ],
  [
    'a linked exponent is still an exponent',
    '<p id=q>10<sup><a href=/googol>100</a></sup> and <a href=#units>m<sup>2</sup></a></p>',
    '10¹⁰⁰ and m²',
  ],
  ['a permalink stays out of its heading', '<h2 id=q>Results<a href=#results>¶</a></h2>', 'Results'],
  [
    'scripts with no Unicode form are marked',
    '<p id=q>10<sup>1.5</sup>, K<sub>d</sub>, 2<sup>2<sup>n</sup></sup>, 10<sup>−3</sup></p>',
    '10^{1.5}, K_{d}, 2^{2ⁿ}, 10⁻³',
  ],
  [
    'an exponent raised by CSS is not a digit',
    '<p id=q>10<span style="vertical-align:super">6 </span>cells</p>',
    '10⁶ cells',
  ],
  ['ordinals and signs stay plain', '<p id=q>The 21<sup>st</sup> Widget<sup>®</sup></p>', 'The 21st Widget®'],
  [
    'MathJax 2 gives its source',
    '<p id=q>So <span class=MathJax_Preview></span><span class=MathJax id=m1-Frame><nobr>x2</nobr></span><script type=math/tex id=m1>x^2</script> grows.</p>',
    'So $x^2$ grows.',
  ],
  [
    'MathJax 3 gives its MathML as TeX',
    '<p id=q>So <mjx-container><mjx-math></mjx-math><mjx-assistive-mml><math><mfrac><msup><mi>x</mi><mn>10</mn></msup><msqrt><mi>n</mi></msqrt></mfrac></math></mjx-assistive-mml></mjx-container>.</p>',
    'So $\\frac{x^{10}}{\\sqrt{n}}$.',
  ],
  [
    'a formula that cannot be read leaves a visible gap',
    '<p id=q>So <mjx-container><svg></svg></mjx-container> grows.</p>',
    'So [formula] grows.',
  ],
  [
    'a wiki formula appears once',
    '<p id=q>If <span class=mwe-math-element><span style="display:none"><math alttext="{\\displaystyle a_{ij}}"><mi>a</mi></math></span><img alt="{\\displaystyle a_{ij}}"></span> is real.</p>',
    'If $a_{ij}$ is real.',
  ],
  [
    'a displayed formula has its own line',
    '<div id=q>Then<math display=block alttext="E=mc^2"><mi>E</mi></math>holds.</div>',
    'Then\n$$E=mc^2$$\nholds.',
  ],
  [
    'a shadow root reads in the order it is drawn',
    '<div id=q>A <x-card><template shadowrootmode=open><slot name=b></slot> and <slot></slot> <slot name=c>end</slot></template>last<b slot=b>first</b><i slot=none>unslotted</i></x-card>.</div>',
    'A first and last end.',
  ],
  [
    'struck-out words are marked, and do not fuse with what replaced them',
    '<p id=q>It <del>rose </del><ins>fell</ins> by <s>12</s>21%<span style="text-decoration:line-through"> in <b>all</b></span>.</p>',
    'It ~~rose~~ fell by ~~12~~21% ~~in all~~.',
  ],
  [
    'a struck-out paragraph stays a paragraph',
    '<div id=q><p>Kept.</p><p style="text-decoration:line-through">Retracted.</p><del></del><p>Kept too.</p></div>',
    'Kept.\n\n~~Retracted.~~\n\nKept too.',
  ],
  ['an inline quotation keeps its marks', '<p id=q>She said <q>no</q>.</p>', 'She said “no”.'],
  [
    'an emoji drawn as an image is kept, a description is not',
    '<p id=q>Good <img alt="👍"><img alt="A chart"></p>',
    'Good 👍',
  ],
  [
    'joiners are kept and fixed spaces are plain',
    '<p id=q>می\u200cرود 10&nbsp;kg a\u200bb</p>',
    'می\u200cرود 10 kg ab',
  ],
];
