rota_add_library(RotaReport
  HtmlPage.cpp
)
rota_embed(RotaReport Report.css.inc Page/Report.css)
rota_embed(RotaReport Report.js.inc Page/Dom.js Page/VirtualList.js)
