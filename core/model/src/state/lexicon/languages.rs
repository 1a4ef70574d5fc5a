//! The words of each language, for each `Meaning` in its order. A `*` stands for any ending. A word that an earlier
//! language has too is not repeated.

pub(super) const LANGUAGES: &[[&str; 5]] = &[
    // English
    [
        "delete, del, remove, destroy, erase, trash, purge, wipe, discard, revoke, deactivate, unsubscribe, \
         uninstall, unlink, terminate, truncate, unpublish, close account",
        "save, submit, send, resend, publish, confirm, approve, reject, decline, accept, pay, buy, purchase, \
         checkout, check out, order now, place order, refund, transfer, withdraw, subscribe, invite, execute, \
         deploy, merge, restart, reboot, shut down, shutdown, stop, kill, drop, clear, empty, flush, reset, \
         disable, suspend, ban, block, archive, cancel, leave, disconnect, overwrite, restore, revert, roll back, \
         rollback, regenerate",
        "add, create, new, edit, update, change, rename, move, copy, duplicate, upload, import, post, apply, \
         assign, enable, mark, like, follow, star, vote, comment, reply, share, register, sign up",
        "sign in, signin, sign on, log in, login, log on, logon, sso, oauth, saml, openid, authorize, authenticate, \
         continue with",
        "sign out, signout, sign off, log out, logout, log off, logoff",
    ],
    // German
    [
        "lösch*, loesch*, entfern*, vernicht*, verwerfen, papierkorb, widerruf*, deaktivier*, deinstallier*, \
         kündig*, kuendig*, stornier*, abbestell*",
        "speichern, senden, absenden, abschicken, verschicken, veröffentlichen, bestätig*, genehmigen, freigeben, \
         ablehnen, bezahlen, zahlen, kaufen, bestellen, buchen, erstatten, überweisen, abonnieren, einladen, \
         ausführen, neu starten, herunterfahren, zurücksetzen, leeren, sperren, archivieren",
        "hinzufügen, erstellen, anlegen, neu, neue*, bearbeiten, ändern, umbenennen, verschieben, hochladen, \
         importieren, übernehmen",
        "anmelden, anmeldung, einloggen",
        "abmelden, ausloggen",
    ],
    // French
    [
        "supprim*, suppression, effac*, retirer, enlever, détruire, corbeille, révoqu*, désactiv*, désinstall*, \
         désabonn*, résili*",
        "enregistrer, sauvegarder, envoyer, soumettre, publier, confirmer, valider, approuver, rejeter, refuser, \
         payer, acheter, commander, rembourser, transférer, inviter, exécuter, redémarrer, réinitialiser, vider, \
         bloquer, archiver, annuler",
        "ajouter, créer, nouveau, nouvelle, modifier, renommer, déplacer, téléverser, importer, appliquer",
        "se connecter, connexion, s'identifier",
        "déconnexion, déconnecter",
    ],
    // Spanish
    [
        "elimin*, borrar, quitar, suprim*, destruir, descartar, papelera, revocar, desactivar, desinstalar, \
         dar de baja, darse de baja",
        "guardar, enviar, publicar, confirmar, aprobar, rechazar, pagar, comprar, reembolsar, transferir, \
         suscribir*, invitar, ejecutar, reiniciar, restablecer, vaciar, limpiar, bloquear, archivar, cancelar, \
         anular",
        "añadir, agregar, crear, nuevo, nueva, editar, modificar, cambiar, actualizar, subir, importar, aplicar",
        "iniciar sesión, inicia sesión, acceder, ingresar",
        "cerrar sesión, salir",
    ],
    // Portuguese
    [
        "excluir, apagar, remover, deletar, lixeira, revogar, desativar",
        "salvar, aprovar, rejeitar, redefinir, limpar, esvaziar, arquivar, convidar, executar, estornar",
        "adicionar, criar, novo, nova, alterar, atualizar, carregar",
        "entrar, iniciar sessão",
        "sair, terminar sessão",
    ],
    // Italian
    [
        "cancella, rimuov*, distrugg*, cestino, revoca, disattiva, disinstalla, disiscriv*",
        "salva, invia, pubblica, conferma, approva, rifiuta, paga, acquista, ordina ora, rimborsa, trasferisci, \
         invita, esegui, riavvia, reimposta, svuota, blocca, archivia, annulla",
        "aggiungi, crea, nuovo, nuova, modifica, rinomina, carica, importa, applica",
        "accedi",
        "esci, disconnetti",
    ],
    // Dutch
    [
        "verwijder*, wissen, vernietig*, prullenbak, intrekken, deactiveren, opzeggen, uitschrijven",
        "opslaan, verzenden, versturen, publiceren, bevestig*, goedkeuren, afwijzen, betalen, kopen, terugbetalen, \
         leegmaken, blokkeren, archiveren, annuleren",
        "toevoegen, aanmaken, nieuw*, bewerken, wijzigen, uploaden",
        "inloggen, aanmelden",
        "uitloggen, afmelden",
    ],
    // Swedish, Danish and Norwegian
    [
        "radera, ta bort, papperskorg, inaktivera, slet, slett, fjern, deaktiver",
        "spara, skicka, publicera, bekräfta, godkänn, betala, köp, återställ, rensa, gem, lagre, bekræft, bekreft, \
         godkend, godkjenn, betal, køb, kjøp, nulstil, tøm",
        "lägg till, skapa, redigera, ändra, tilføj, opret, rediger, legg til, opprett, endre",
        "logga in, log ind, logg inn",
        "logga ut, log ud, logg ut",
    ],
    // Finnish
    [
        "poista*, tuhoa, roskakori",
        "tallenna, lähetä, julkaise, vahvista, hyväksy, hylkää, maksa, osta, tyhjennä, peruuta",
        "lisää, luo, uusi, muokkaa",
        "kirjaudu sisään",
        "kirjaudu ulos",
    ],
    // Polish
    [
        "usuń, usun, skasuj, wymaż, kosz, dezaktywuj, odinstaluj",
        "zapisz, wyślij, opublikuj, potwierdź, zatwierdź, odrzuć, zapłać, kup, zamów, wyczyść, zresetuj, zablokuj, \
         archiwizuj, anuluj",
        "dodaj, utwórz, nowy, nowa, edytuj, zmień",
        "zaloguj",
        "wyloguj",
    ],
    // Czech and Slovak
    [
        "smazat, smaž, vymazat, odstranit, odebrat, zmazať, vymazať, odstrániť, deaktivovat",
        "uložit, odeslat, potvrdit, schválit, zaplatit, koupit, objednat, zrušit, uložiť, odoslať, potvrdiť, \
         zaplatiť, zrušiť",
        "přidat, vytvořit, upravit, pridať, vytvoriť, upraviť",
        "přihlásit, prihlásiť",
        "odhlásit, odhlásiť",
    ],
    // Hungarian
    [
        "törl*, töröl*, eltávolít*",
        "mentés, küldés, közzététel, megerősít*, jóváhagy*, fizetés, vásárlás",
        "hozzáad*, létrehoz*, szerkeszt*",
        "bejelentkez*",
        "kijelentkez*",
    ],
    // Romanian
    [
        "șterg*, şterg*, sterge, dezactiv*",
        "salvează, trimite, publică, confirmă, aprobă, plătește, cumpără, anulează",
        "adaugă, creează, editează",
        "autentificare, conectare",
        "deconectare",
    ],
    // Greek
    [
        "διαγραφ*, αφαίρεσ*, κατάργησ*, απενεργοποίησ*",
        "αποθήκευση, αποστολή, υποβολή, δημοσίευση, επιβεβαίωση, πληρωμή, αγορά, ακύρωση",
        "προσθήκη, δημιουργία, επεξεργασία",
        "σύνδεση, είσοδος",
        "αποσύνδεση",
    ],
    // Russian
    [
        "удали*, удаление, стереть, уничтож*, убрать, отозвать, деактивир*, отписаться",
        "сохранить, отправить, опубликовать, подтвердить, одобрить, отклонить, оплатить, купить, заказать, \
         перевести, вернуть, выполнить, перезапустить, сбросить, очистить, отключить, заблокировать, архивировать, \
         отменить",
        "добавить, создать, новый, новая, изменить, редактировать, загрузить, применить",
        "войти, вход",
        "выйти, выход",
    ],
    // Ukrainian and Bulgarian
    [
        "видали*, вилучити, стерти, изтри*, премах*",
        "зберегти, надіслати, опублікувати, підтвердити, сплатити, купити, очистити, скасувати, запази, изпрати, \
         потвърди, плати",
        "додати, створити, редагувати, добави, редактирай",
        "увійти, вхід",
        "вийти, вихід, изход",
    ],
    // Turkish
    [
        "sil, silin, kaldır, çöp, devre dışı",
        "kaydet, gönder, yayınla, onayla, reddet, öde, satın al, sıfırla, temizle, engelle, iptal",
        "ekle, oluştur, yeni, düzenle, yükle",
        "giriş, oturum aç",
        "çıkış, oturumu kapat",
    ],
    // Arabic
    [
        "حذف, إزالة, ازالة, مسح, تعطيل",
        "حفظ, إرسال, ارسال, نشر, تأكيد, موافقة, رفض, دفع, شراء, إلغاء, حظر",
        "إضافة, إنشاء, جديد, تعديل",
        "تسجيل الدخول",
        "خروج",
    ],
    // Persian and Urdu
    [
        "پاک کردن, پاک کن, مٹائیں, ہٹائیں",
        "ذخیره, تأیید, تایید, پرداخت, خرید, لغو, محفوظ کریں, بھیجیں",
        "افزودن, ایجاد, ویرایش, شامل کریں",
        "ورود, لاگ ان",
        "لاگ آؤٹ",
    ],
    // Hebrew
    [
        "מחק, מחיק, הסר",
        "שמור, שמירה, שלח, שליחה, פרסם, אישור, תשלום, ביטול",
        "הוסף, הוספה, עריכה",
        "התחבר, כניסה",
        "התנתק, יציאה",
    ],
    // Hindi
    [
        "हटा, मिटा, डिलीट, निकालें",
        "सहेज, सेव करें, भेज, जमा करें, प्रकाशित, पुष्टि, भुगतान, खरीद, रद्द",
        "जोड़, बनाएं, संपादित, बदलें",
        "लॉग इन, लॉगिन, साइन इन",
        "लॉग आउट, लॉगआउट, साइन आउट",
    ],
    // Bengali
    [
        "মুছ, অপসারণ, ডিলিট",
        "সংরক্ষণ, পাঠান, জমা দিন, নিশ্চিত, কিনুন, বাতিল",
        "যোগ করুন, তৈরি, সম্পাদনা",
        "লগ ইন, লগইন, সাইন ইন",
        "লগ আউট, সাইন আউট",
    ],
    // Indonesian and Malay
    [
        "hapus, menghapus, padam, buang, nonaktifkan",
        "simpan, kirim, hantar, terbitkan, konfirmasi, setujui, tolak, bayar, beli, batalkan",
        "tambah*, buat, ubah, sunting, unggah",
        "masuk",
        "keluar",
    ],
    // Vietnamese
    [
        "xóa, xoá, gỡ, loại bỏ, vô hiệu",
        "lưu, gửi, xuất bản, xác nhận, phê duyệt, thanh toán, mua, hủy, huỷ",
        "thêm, tạo, sửa",
        "đăng nhập",
        "đăng xuất",
    ],
    // Thai
    ["ลบ, นำออก", "บันทึก, ส่ง, เผยแพร่, ยืนยัน, อนุมัติ, ชำระ, ซื้อ, ยกเลิก", "เพิ่ม, สร้าง, แก้ไข", "เข้าสู่ระบบ", "ออกจากระบบ"],
    // Chinese
    [
        "删除, 刪除, 移除, 清除, 清空, 销毁, 銷毀, 丢弃, 撤销, 撤銷, 停用, 禁用, 卸载, 退订",
        "保存, 儲存, 提交, 发送, 發送, 傳送, 送出, 发布, 發布, 發佈, 确认, 確認, 批准, 拒绝, 拒絕, 支付, 付款, \
         购买, 購買, 下单, 退款, 转账, 执行, 重启, 重置, 封禁, 归档, 取消",
        "添加, 新增, 新建, 创建, 建立, 编辑, 編輯, 修改, 更新, 上传, 上傳, 导入",
        "登录, 登入, 登錄",
        "退出, 登出, 注销",
    ],
    // Japanese
    [
        "削除, 消去, 破棄, 除去, ゴミ箱, ごみ箱, 無効化, 無効にする, 退会, 解約, 取り消, アンインストール",
        "送信, 公開, 確定, 承認, 却下, 支払, 購入, 注文する, 返金, 振込, 実行, 再起動, リセット, クリア, ブロック, \
         アーカイブ, キャンセル",
        "追加, 作成, 新規, 編集, 変更, 登録, アップロード",
        "ログイン, サインイン",
        "ログアウト, サインアウト",
    ],
    // Korean
    [
        "삭제, 제거, 지우기, 휴지통, 비활성화, 탈퇴, 해지",
        "저장, 제출, 보내기, 전송, 게시, 확인, 승인, 거절, 결제, 구매, 주문하기, 환불, 초기화, 차단, 취소",
        "추가, 생성, 만들기, 편집, 수정, 업로드",
        "로그인",
        "로그아웃",
    ],
];
