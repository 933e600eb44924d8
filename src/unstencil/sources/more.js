// Ask a live page for more of its list. Returns one more than the number of its elements before that.
() => {
  const MORE = /^\W*((load|show|view|see) more( \w+)?|more (results|items|products)|mehr (laden|anzeigen)|weitere \w+ (laden|anzeigen)|(voir|afficher|charger) plus|(ver|cargar|mostrar) más|(ver|carregar) mais|(carica|mostra) altr[io]|meer (laden|tonen)|(показать|загрузить) ещ[её]|pokaż więcej|もっと見る|加载更多|더 ?보기)[\s.…▼↓+]*$/i;
  const size = 1 + document.querySelectorAll("*").length;
  scrollTo(0, document.documentElement.scrollHeight);
  const buttons = [...document.querySelectorAll("button, a, [role=button]")];
  buttons.findLast((button) => button.offsetHeight && !button.disabled && MORE.test(button.innerText ?? ""))?.click();
  return size;
}
